package problem

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/security/mask"
)

// excerpt shows the first line of a range, with the range underlined.
func excerpt(source []byte, at hcl.Range) string {
	if source == nil || at.Start.Byte > len(source) {
		return ""
	}
	head := string(source[bytes.LastIndexByte(source[:at.Start.Byte], '\n')+1 : at.Start.Byte])
	tail, _, _ := strings.Cut(string(source[at.Start.Byte:]), "\n")
	shown, column := []rune(withoutInlineSecrets(head+tail)), utf8.RuneCountInString(head)
	before, after := slices.Clip(shown[:min(column, len(shown))]), shown[min(column, len(shown)):]
	width := len([]rune(tail[:max(0, min(len(tail), at.End.Byte-at.Start.Byte))]))
	if len(before) > maxExcerpt/2 {
		before = append([]rune("..."), before[len(before)-maxExcerpt/2:]...)
	}
	if len(after) > maxExcerpt/2 {
		after = append(after[:maxExcerpt/2], []rune("...")...)
	}
	line := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, string(before)+string(after))
	return fmt.Sprintf("\n%5d | %s\n      | %s%s", at.Start.Line, line,
		strings.Repeat(" ", len(before)), strings.Repeat("^", max(1, min(width, len(after)))))
}

// quotedArgument matches a name, or a call of sensitive, with the plain text that is given to it.
var quotedArgument = regexp.MustCompile(`(?:([\w-]+)"?\s*[=:]|\bsensitive\()\s*"((?:[^"\\$]|\\.|\$[^{"])*)`)

// These match the credentials in a backend's config that are not named like a password.
var (
	backendCredential = regexp.MustCompile(`(?i)^(conn_str|authorization|sse_customer_key|client_private_key_pem)$`)
	urlWithCredential = regexp.MustCompile(`^\w+://[^/]*:[^/]*@`)
)

// withoutInlineSecrets stars out what looks like a secret in a line of source, which an error is
// about to show, perhaps in a pipeline's log. Each character keeps its column.
func withoutInlineSecrets(line string) string {
	for _, at := range slices.Backward(quotedArgument.FindAllStringSubmatchIndex(line, -1)) {
		if at[2] < 0 || mask.IsCredentialName(line[at[2]:at[3]]) || backendCredential.MatchString(line[at[2]:at[3]]) ||
			urlWithCredential.MatchString(line[at[4]:at[5]]) {
			line = line[:at[4]] + strings.Repeat("*", utf8.RuneCountInString(line[at[4]:at[5]])) + line[at[5]:]
		}
	}
	return line
}
