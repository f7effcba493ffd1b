package main

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// chainLength is the number of links in each of the chains.
const chainLength = 10

// file is a path on an agent's simulated disk.
type file struct{ environment, agent, path string }

// module is a configuration in which each variable changes exactly one resource.
type module struct {
	text string
	// files works out, without Reeve, what the agents of the default environment must hold.
	files func(values) map[file]string
}

// values holds var.value, which one instance reads, and var.wide, which may be read by many.
type values struct{ value, wide string }

func agentName(i int) string { return fmt.Sprint("host-", i) }

func agentNames(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = agentName(i)
	}
	return names
}

func sum(content string) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:])
}

func block(text *strings.Builder, name, count, path, content, agent string) {
	fmt.Fprintf(text, "resource \"host_file\" %q {\n%s  path    = \"%s\"\n  content = %s\n  reeve { agent = \"%s\" }\n}\n", name, count, path, content, agent)
}

func newText() *strings.Builder {
	var text strings.Builder
	text.WriteString("variable \"value\" {}\nvariable \"wide\" { default = \"\" }\n")
	return &text
}

// chains is so many chains of files. Each link holds the checksum of the one before,
// which only that one's agent can supply, and lives on the next agent. The last link of
// the last chain reads var.value, and that of every other one var.wide.
func chains(n, agents int) module {
	const last = chainLength - 1
	text := newText()
	for link := range chainLength {
		count, content := n, fmt.Sprintf("host_file.link%d[count.index].sha256", link-1)
		switch link {
		case 0:
			content = `"chain ${count.index}"`
		case last:
			count, content = n-1, `"${`+content+`}${count.index == 0 ? var.wide : ""}"`
		}
		block(text, fmt.Sprint("link", link), fmt.Sprintf("  count   = %d\n", count), fmt.Sprintf("/srv/${count.index}/%d", link), content,
			fmt.Sprintf("host-${(count.index + %d) %% %d}", link, agents))
	}
	block(text, "tail", "", fmt.Sprintf("/srv/%d/%d", n-1, last),
		fmt.Sprintf(`"${host_file.link%d[%d].sha256}${var.value}"`, last-1, n-1), agentName((n-1+last)%agents))
	return module{text.String(), func(v values) map[file]string {
		files := map[file]string{}
		for chain := range n {
			content := fmt.Sprint("chain ", chain)
			for link := range chainLength {
				if link == last && chain == n-1 {
					content += v.value
				} else if link == last && chain == 0 {
					content += v.wide
				}
				files[file{"default", agentName((chain + link) % agents), fmt.Sprintf("/srv/%d/%d", chain, link)}] = content
				content = sum(content)
			}
		}
		return files
	}}
}

// blocks is n files with a block each, in chains of a length, dealt out to the agents in turn.
func blocks(n, length, agents int) module {
	text := newText()
	for i := range n {
		content := fmt.Sprintf("${host_file.f%d.sha256}", i-1)
		if i%length == 0 {
			content = fmt.Sprint("chain ", i)
		}
		if i == n-1 {
			content += "${var.value}"
		}
		block(text, fmt.Sprint("f", i), "", fmt.Sprint("/srv/", i), `"`+content+`"`, agentName(i%agents))
	}
	return module{text.String(), func(v values) map[file]string {
		files := map[file]string{}
		var content string
		for i := range n {
			if content = sum(content); i%length == 0 {
				content = fmt.Sprint("chain ", i)
			}
			if i == n-1 {
				content += v.value
			}
			files[file{"default", agentName(i % agents), fmt.Sprint("/srv/", i)}] = content
		}
		return files
	}}
}
