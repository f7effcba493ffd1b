// Package config loads the Terraform-language files of a release. It evaluates nothing but
// constants, and needs no provider.
//
// A configuration passes through four packages:
//
//	pack    on the user's machine: a folder becomes a bundle of all the files that it needs
//	config  a bundle becomes a Config
//	check   a Config is accepted as a release, or refused with its problems
//	eval    a Config and the state of its resources become instances for the scheduler
//
// The other three import this one, and check also imports eval. All report through package
// problem.
//
// A [Config] is a tree of [Module]s, one for each module block however many instances that has.
// A module holds [Symbol]s, one for each thing that can be named: a variable, a local, a
// resource, a module call and so on. A symbol keeps its HCL syntax, together with the
// references in it ([Reads]).
//
// Loading has four stages, and stops after the first that finds a problem:
//
//  1. Declare (load.go, declare*.go). Parse each file, apply the override files, and make a
//     symbol of each block. Then do the same for each module that is called.
//  2. Resolve (resolve.go). Tie each module's variables to its caller's arguments, and each
//     resource to its provider block. Check that every reference names something.
//  3. Refuse cycles (cycle.go). Evaluation follows only the references found here, so it can
//     recurse without looking for cycles itself. Then create_before_destroy spreads along them.
//  4. Check that what must be a constant is one (constant.go), and find what may generate the files
//     that functions read (generator.go).
//
// Two things make the next release cheap. A [Loader] parses a file again only if its hash has
// changed. And each symbol has a fingerprint, by which package eval sees that it means the same
// as before and need not be evaluated again.
//
// The types here export their fields for those three packages, which only read them.
package config
