package guard

import (
	"encoding/json"
	"math"
	"regexp"
	"regexp/syntax"
	"strings"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/model/limit"
)

// callCost prices a call. The arguments have no marks at the top, and are not converted
// yet. They may be of any type and number: what is wrong is for the function to say.
func callCost(name string, params []cty.Type, args []cty.Value) (c cost) {
	for i := 0; i < len(args) && len(params) > 0; i++ {
		c.add(conversion(args[i], params[min(i, len(params)-1)]))
	}
	if p, ok := prices[name]; ok && len(args) >= p.needs && c.err == nil {
		c.add(p.of(args))
	}
	return c
}

// prices holds the functions whose time or result can be far more than their arguments.
var prices = map[string]struct {
	needs int // arguments
	of    func(args []cty.Value) cost
}{
	"format":          {1, func(args []cty.Value) cost { return formatCost(args, false) }},
	"formatlist":      {1, func(args []cty.Value) cost { return formatCost(args, true) }},
	"indent":          {2, indentCost},
	"join":            {2, joinCost},
	"split":           {2, splitCost},
	"replace":         {3, replaceCost},
	"regex":           {2, func(args []cty.Value) cost { return matchCost(spelling(args[0]), text(args[1]), 0) }},
	"regexall":        {2, func(args []cty.Value) cost { return matchCost(spelling(args[0]), text(args[1]), limit.ElementSize) }},
	"setproduct":      {2, productCost},
	"matchkeys":       {3, func(args []cty.Value) cost { return comparisons(args[1], args[2]) }},
	"concat":          {1, sharedTypeCost},
	"coalesce":        {1, sharedTypeCost},
	"setunion":        {1, sharedTypeCost},
	"setintersection": {1, sharedTypeCost},
	"setsubtract":     {1, sharedTypeCost},
	"lookup":          {3, lookupCost},
	"tolist":          {1, func(args []cty.Value) cost { return conversion(args[0], cty.List(cty.DynamicPseudoType)) }},
	"toset":           {1, func(args []cty.Value) cost { return conversion(args[0], cty.Set(cty.DynamicPseudoType)) }},
	"tomap":           {1, func(args []cty.Value) cost { return conversion(args[0], cty.Map(cty.DynamicPseudoType)) }},
	"tonumber":        {1, func(args []cty.Value) cost { return conversion(args[0], cty.Number) }},
	"sum":             {1, func(args []cty.Value) cost { return conversion(args[0], cty.Set(cty.Number)) }},
	"parseint":        {1, parseIntCost},
	"jsondecode":      {1, jsonCost},
	"yamldecode":      {1, yamlCost},
	"csvdecode":       {1, func(args []cty.Value) cost { return fieldsCost(text(args[0]), ",\n") }},
	"yamlencode":      {1, func(args []cty.Value) cost { return cost{size: indentation(args[0], 0)} }},
	"fileset":         {2, globCost},
	"rsadecrypt":      {2, func(args []cty.Value) cost { return cost{nanoseconds: math.Pow(float64(len(text(args[1]))), 3) / 1000} }},
}

// spelling returns a primitive value as a string, or "".
func spelling(value cty.Value) string {
	if value.Type() == cty.Number || value.Type() == cty.Bool {
		value, _ = convert.Convert(value, cty.String) // which cannot fail
	}
	return text(value)
}

// sizeOf is the size of a value that is known to be within the limits.
func sizeOf(value cty.Value) float64 {
	size, _ := limit.Measure(value, limit.ValueSize.Get())
	return float64(size)
}

// formatCost adds up the widths and precisions. A verb with an index may name the
// largest argument again.
func formatCost(args []cty.Value, list bool) (c cost) {
	format, rows := text(args[0]), 1
	var largest float64
	for _, arg := range args[1:] {
		size := sizeOf(arg)
		if list && length(arg) > 0 {
			rows, size = max(rows, length(arg)), size/float64(length(arg))
		}
		c.size, largest = c.size+size, max(largest, size)
	}
	c.size += float64(len(format))
	for next := 1; ; next++ {
		var found bool
		_, format, found = strings.Cut(format, "%")
		if !found {
			break
		}
		rest := strings.TrimLeft(format, "0123456789.#+- []")
		if rest == "" {
			break
		}
		modifiers, index, indexed := strings.Cut(format[:len(format)-len(rest)], "[")
		c.size += sumOfNumbers(modifiers)
		if indexed {
			c.size, next = c.size+largest, int(min(sumOfNumbers(index), float64(len(args))))
		}
		format = rest[1:]
		if rest[0] == '%' {
			next--
		} else if strings.ContainsAny(rest[:1], "bdoxXeEfgG") && 0 < next && next < len(args) {
			c.add(conversion(args[next], cty.Number))
			c.add(conversion(args[next], cty.Set(cty.Number)))
		}
	}
	c.size *= float64(rows)
	return c
}

func sumOfNumbers(text string) (sum float64) {
	var n float64
	for _, c := range []byte(text) {
		if '0' <= c && c <= '9' {
			n = 10*n + float64(c-'0')
		} else {
			sum, n = sum+n, 0
		}
	}
	return sum + n
}

func indentCost(args []cty.Value) cost {
	spaces, err := convert.Convert(args[0], cty.Number)
	if err != nil || !spaces.IsKnown() || spaces.IsNull() {
		return cost{}
	}
	n, _ := spaces.AsBigFloat().Float64()
	return cost{size: max(0, n) * float64(1+strings.Count(text(args[1]), "\n"))}
}

func joinCost(args []cty.Value) (c cost) {
	separator := float64(len(spelling(args[0])))
	for _, list := range args[1:] {
		c.size += separator * float64(length(list))
	}
	return c
}

func splitCost(args []cty.Value) cost {
	return cost{size: float64(strings.Count(text(args[1]), spelling(args[0]))) * limit.ElementSize}
}

func replaceCost(args []cty.Value) cost {
	subject, old, replacement := spelling(args[0]), spelling(args[1]), spelling(args[2])
	if len(old) < 2 || old[0] != '/' || old[len(old)-1] != '/' {
		return cost{size: float64(strings.Count(subject, old)) * float64(len(replacement))}
	}
	// Matches do not overlap, so each $1 repeats the subject at most once.
	c := matchCost(old[1:len(old)-1], subject, float64(len(replacement)))
	c.size += float64(strings.Count(replacement, "$")) * float64(len(subject))
	return c
}

const (
	// shortText is too short for any pattern of that length to be slow on it.
	shortText           = 1 << 10
	sizePerPatternByte  = 256
	nanosecondsPerState = 2
)

// matchCost prices a search that gives each bytes for every match.
func matchCost(pattern, subject string, each float64) cost {
	c := cost{size: float64(len(pattern)) * sizePerPatternByte}
	groups := float64(1 + strings.Count(pattern, "("))
	if len(pattern) < shortText && len(subject) < shortText && each < shortText || c.size > float64(limit.ValueSize.Get()) {
		return c
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return c
	}
	if program, err := syntax.Compile(parsed.Simplify()); err == nil {
		c.nanoseconds = float64(len(program.Inst)) * float64(len(subject)) * nanosecondsPerState
	}
	room := float64(limit.ValueSize.Get())
	if each == 0 || c.nanoseconds > float64(limit.EvaluationTime.Get()) || float64(len(subject)+1)*each*groups < room/2 {
		return c
	}
	// Only a count can tell. It stops where the matches would be too many.
	if compiled, err := regexp.Compile(pattern); err == nil {
		each = max(each, limit.ElementSize) * groups
		c.size += each * float64(len(compiled.FindAllStringIndex(subject, int(room/each)+1)))
	}
	return c
}

func productCost(args []cty.Value) (c cost) {
	rows, row := 1.0, float64(limit.ElementSize)
	for _, arg := range args {
		n := float64(length(arg))
		if n == 0 {
			return c
		}
		rows, row = rows*n, row+sizeOf(arg)/n
		c.add(unification(partsOf(arg.Type())))
	}
	c.size += rows * row
	return c
}

// comparisons prices comparing all pairs of two lists' elements.
func comparisons(a, b cty.Value) cost {
	const nanosecondsPerByte = 4
	return cost{nanoseconds: float64(length(a)) * sizeOf(b) * nanosecondsPerByte}
}

func sharedTypeCost(args []cty.Value) cost {
	types := make([]cty.Type, len(args))
	for i, arg := range args {
		// Of tuples, concat makes a tuple, and unifies nothing.
		types[i] = arg.Type()
		if types[i].IsTupleType() {
			types[i] = cty.EmptyTuple
		}
	}
	return unification(types)
}

func lookupCost(args []cty.Value) cost {
	if ty := args[0].Type(); ty.IsMapType() {
		return conversion(args[2], ty.ElementType())
	}
	return cost{}
}

func parseIntCost(args []cty.Value) (c cost) {
	const bitsPerDigit = 4 // so that a number which is allowed can be given in binary
	if len(text(args[0])) > bitsPerDigit*limit.NumberDigits.Int() {
		c.err = limit.NumberDigits.Exceeded("a number has too many digits")
	}
	return c
}

// fieldsCost prices the decoding of a text that has an element for each of some signs.
func fieldsCost(source, signs string) (c cost) {
	for _, sign := range signs {
		c.size += float64(strings.Count(source, string(sign))) * limit.ElementSize
	}
	return c
}

func jsonCost(args []cty.Value) cost {
	source := text(args[0])
	c := fieldsCost(source, ",[{")
	_, c.err = limit.CheckJSON(source)
	if c.err == nil && len(source) > 1<<20 {
		// Each level is read again for every level around it.
		const nanosecondsPerByte = 10
		c.nanoseconds = float64(len(source)) * float64(min(flowDepth(source, true), limit.Nesting.Int())) * nanosecondsPerByte
	}
	return c
}

// yamlSlack allows for how much flowDepth may overestimate.
const yamlSlack = 20

func yamlCost(args []cty.Value) cost {
	source := text(args[0])
	c := fieldsCost(source, ",[{\n")
	depth := 0
	if json.Valid([]byte(source)) {
		_, c.err = limit.CheckJSON(source)
	} else {
		depth = flowDepth(source, false)
	}
	for line := range strings.Lines(source) { // "- - - a" nests too
		prefix := line[:len(line)-len(strings.TrimLeft(line, "-?: \t"))]
		depth = max(depth, strings.Count(prefix, " ")+strings.Count(prefix, "\t"))
	}
	if depth > yamlSlack*limit.Nesting.Int() {
		c.err = limit.Nesting.Exceeded("a value is nested too deeply")
	} else if statsOf(source).longNumeral >= 0 {
		c.err = limit.NumberDigits.Exceeded("a number has too many digits")
	}
	if strings.Contains(source, "<<") { // each alias that is merged may copy every key
		c.size += float64(strings.Count(source, "*")) * float64(strings.Count(source, ":")) * 2
	}
	if c.err != nil || c.size > float64(limit.ValueSize.Get()) || !strings.Contains(source, "&") || !strings.Contains(source, "*") {
		return c
	}
	// Aliases share their values, so decoding alone is cheap. What the function does next is not.
	if value, err := ctyyaml.Standard.Unmarshal([]byte(source), cty.DynamicPseudoType); err == nil {
		_, c.err = limit.Measure(value, limit.ValueSize.Get())
	}
	return c
}

// flowDepth returns how deep brackets nest. Unless trusting, it takes one that may be in
// a string or a comment to close nothing, so that it never answers too little.
func flowDepth(source string, trusting bool) (deepest int) {
	depth, doubtful := 0, 0 // the brackets up to that depth stay open
	for _, c := range []byte(source) {
		switch c {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(doubtful, depth-1)
		case '"', '\'', '#', '!':
			if !trusting {
				doubtful = depth
			}
		}
	}
	return deepest
}

// indentation returns the blanks that YAML puts before a value's lines.
func indentation(value cty.Value, depth float64) float64 {
	blanks := 2 * depth * float64(1+strings.Count(text(value), "\n"))
	if length(value) > 0 {
		value, _ = value.Unmark()
		for _, element := range value.Elements() {
			blanks += indentation(element, depth+1)
		}
	}
	return blanks
}

// globCost prices the patterns that {a,b} stands for, which are tried one by one.
func globCost(args []cty.Value) cost {
	const nanosecondsPerPattern = 1e6
	patterns := 1.0
	for _, group := range strings.Split(text(args[0])+text(args[1]), "{")[1:] {
		patterns *= float64(1 + strings.Count(group, ","))
	}
	return cost{nanoseconds: patterns * nanosecondsPerPattern}
}
