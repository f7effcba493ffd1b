// Package config loads a release's Terraform-language files and evaluates them.
//
// Loading is static: it parses, resolves every reference and refuses cycles.
// Evaluation is incremental. Each named value, expansion and resource instance is
// a cell of a memo.Graph, so a new result or release recomputes only what reads
// it, and the resources that an instance read become its dependencies.
package config
