// Command goapi prints what Go packages offer, one sorted line for each thing that a
// program can rely on. A change that keeps every line breaks no such program.
package main

import (
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, os.Args[1:]...)
	if err != nil {
		fmt.Fprintln(os.Stderr, "goapi:", err)
	}
	if err != nil || packages.PrintErrors(loaded) > 0 {
		os.Exit(1)
	}
	var lines []string
	for _, p := range loaded {
		lines = append(lines, describe(p.Types)...)
	}
	slices.Sort(lines)
	fmt.Println(strings.Join(lines, "\n"))
}

func describe(p *types.Package) (lines []string) {
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		name = p.Name() + "." + name
		switch object := object.(type) {
		case *types.Const:
			lines = append(lines, fmt.Sprintf("%s const %s = %s", name, text(object.Type()), object.Val().ExactString()))
		case *types.Var:
			lines = append(lines, name+" var "+text(object.Type()))
		case *types.TypeName:
			lines = append(lines, describeType(name, object.Type())...)
		default:
			lines = append(lines, name+" "+text(object.Type()))
		}
	}
	return lines
}

func describeType(name string, t types.Type) (lines []string) {
	switch under := t.Underlying().(type) {
	case *types.Interface:
		// Others implement it, so a new method breaks them too.
		var methods []string
		for method := range under.Methods() {
			methods = append(methods, method.Name()+" "+text(method.Type()))
		}
		return []string{name + " interface { " + strings.Join(methods, "; ") + " }"}
	case *types.Struct:
		lines = append(lines, name+" struct")
		for field := range under.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" field "+text(field.Type()))
			}
		}
	default:
		lines = append(lines, name+" type "+text(under))
	}
	if types.Comparable(t) {
		lines = append(lines, name+" is comparable")
	}
	for prefix, receiver := range map[string]types.Type{".": t, "(pointer).": types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, name+prefix+method.Obj().Name()+" "+text(method.Type()))
			}
		}
	}
	return lines
}

// text leaves out the names of a function's parameters, which no caller depends on.
func text(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple, variadic bool) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, text(v.Type()))
		}
		if last := len(parts) - 1; variadic {
			parts[last] = "..." + strings.TrimPrefix(parts[last], "[]")
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	constraints := ""
	for parameter := range signature.TypeParams().TypeParams() {
		constraints += "[" + text(parameter) + " " + text(parameter.Constraint()) + "]"
	}
	return "func" + constraints + list(signature.Params(), signature.Variadic()) + " " + list(signature.Results(), false)
}
