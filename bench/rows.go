package main

import (
	"fmt"
	"strings"
)

// work is what a row times.
type work string

const (
	firstDeploy  work = "First deploy"
	oneChange    work = "One change"
	planAndApply work = "Plan, then apply"
	readAll      work = "Full repair"
)

// workload is one module at one size. Its rows follow each other on one deployment.
type workload struct {
	shape string
	size  int
	// module declares, for each content, the file var.out/INDEX.
	module func(contents []string) string
	peer   tool // that Reeve is compared with
	// alone says that a first deploy is also timed with nothing but the provider.
	alone bool
	works []work
}

func (w workload) name(what work) string { return fmt.Sprintf("%s, %d %s", what, w.size, w.shape) }

// leastSpeedup is the ratio to OpenTofu below which one change among standardSize or more
// resources fails the benchmark.
const leastSpeedup = 10

func workloads(sizes, hostSizes []int) []workload {
	var all []workload
	for _, size := range sizes {
		all = append(all,
			workload{"in one for_each", size, oneBlock, tofu, true, []work{firstDeploy, oneChange, planAndApply, readAll}},
			workload{"separate blocks", size, separateBlocks, tofu, false, []work{firstDeploy, oneChange}})
	}
	for _, size := range hostSizes {
		all = append(all, workload{"host_file", size, func(contents []string) string { return hostFiles(len(contents)) }, ansible, false, []work{firstDeploy}})
	}
	return all
}

func firstContents(size int) []string {
	contents := make([]string, size)
	for i := range contents {
		contents[i] = fmt.Sprintf("content %d", i)
	}
	return contents
}

const preamble = `terraform {
  required_providers {
    local = { source = "hashicorp/local" }
  }
}

variable "out" { type = string }
`

func oneBlock(contents []string) string {
	var entries strings.Builder
	for i, content := range contents {
		fmt.Fprintf(&entries, "    \"%d\" = %q\n", i, content)
	}
	return preamble + `
locals {
  contents = {
` + entries.String() + `  }
}

resource "local_file" "all" {
  for_each = local.contents
  filename = "${var.out}/${each.key}"
  content  = each.value
}
`
}

func separateBlocks(contents []string) string {
	var blocks strings.Builder
	for i, content := range contents {
		fmt.Fprintf(&blocks, `
resource "local_file" "f%d" {
  filename = "${var.out}/%[1]d"
  content  = %q
}
`, i, content)
	}
	return preamble + blocks.String()
}

// stride is a prime, so that the runs spread over the module.
const stride = 379

func changeOne(contents []string, run int) {
	contents[(run+1)*stride%len(contents)] = fmt.Sprintf("changed in run %d", run)
}

// playbook is Ansible's way to say what hostFiles does.
func playbook(contents []string) string {
	return fmt.Sprintf(`- hosts: localhost
  connection: local
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
    out: "{{ lookup('env', 'TF_VAR_out') }}"
  tasks:
    - ansible.builtin.copy:
        dest: "{{ out }}/{{ item }}"
        content: "content {{ item }}"
      loop: "{{ range(%d) | list }}"
`, len(contents))
}
