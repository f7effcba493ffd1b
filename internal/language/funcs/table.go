package funcs

import (
	"maps"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// pure holds the functions that depend on nothing but their arguments.
var pure = withCoreNames(map[string]function.Function{
	// Numbers.
	"abs":      stdlib.AbsoluteFunc,
	"ceil":     stdlib.CeilFunc,
	"floor":    stdlib.FloorFunc,
	"log":      withPrivateErrors(stdlib.LogFunc),
	"max":      stdlib.MaxFunc,
	"min":      stdlib.MinFunc,
	"parseint": withPrivateErrors(stdlib.ParseIntFunc),
	"pow":      withPrivateErrors(stdlib.PowFunc),
	"signum":   signumFunc,
	"sum":      sumFunc,

	// Strings.
	"chomp":       stdlib.ChompFunc,
	"endswith":    endsWithFunc,
	"format":      withPrivateErrors(stdlib.FormatFunc),
	"formatlist":  withPrivateErrors(stdlib.FormatListFunc),
	"indent":      withPrivateErrors(stdlib.IndentFunc),
	"join":        stdlib.JoinFunc,
	"lower":       stdlib.LowerFunc,
	"regex":       withPrivateErrors(stdlib.RegexFunc),
	"regexall":    withPrivateErrors(stdlib.RegexAllFunc),
	"replace":     withPrivateErrors(replaceFunc),
	"split":       stdlib.SplitFunc,
	"startswith":  startsWithFunc,
	"strcontains": strContainsFunc,
	"strrev":      stdlib.ReverseFunc,
	"substr":      stdlib.SubstrFunc,
	"title":       stdlib.TitleFunc,
	"trim":        stdlib.TrimFunc,
	"trimprefix":  stdlib.TrimPrefixFunc,
	"trimspace":   stdlib.TrimSpaceFunc,
	"trimsuffix":  stdlib.TrimSuffixFunc,
	"upper":       stdlib.UpperFunc,

	// Collections.
	"alltrue":         allTrueFunc,
	"anytrue":         anyTrueFunc,
	"chunklist":       stdlib.ChunklistFunc,
	"coalesce":        coalesceFunc,
	"coalescelist":    stdlib.CoalesceListFunc,
	"compact":         stdlib.CompactFunc,
	"concat":          stdlib.ConcatFunc,
	"contains":        containsFunc,
	"distinct":        distinctFunc,
	"element":         stdlib.ElementFunc,
	"flatten":         stdlib.FlattenFunc,
	"index":           indexFunc,
	"keys":            stdlib.KeysFunc,
	"length":          lengthFunc,
	"lookup":          lookupFunc,
	"matchkeys":       matchKeysFunc,
	"merge":           mergeFunc,
	"one":             oneFunc,
	"range":           stdlib.RangeFunc,
	"reverse":         stdlib.ReverseListFunc,
	"setintersection": stdlib.SetIntersectionFunc,
	"setproduct":      stdlib.SetProductFunc,
	"setsubtract":     stdlib.SetSubtractFunc,
	"setunion":        stdlib.SetUnionFunc,
	"slice":           stdlib.SliceFunc,
	"sort":            stdlib.SortFunc,
	"transpose":       transposeFunc,
	"values":          stdlib.ValuesFunc,
	"zipmap":          stdlib.ZipmapFunc,

	// Encodings.
	"base64decode":     stringFunc("str", base64Decode),
	"base64encode":     stringFunc("str", base64Encode),
	"base64gunzip":     stringFunc("str", base64Gunzip),
	"base64gzip":       stringFunc("str", base64Gzip),
	"csvdecode":        withPrivateErrors(stdlib.CSVDecodeFunc),
	"jsondecode":       withPrivateErrors(stdlib.JSONDecodeFunc),
	"jsonencode":       stdlib.JSONEncodeFunc,
	"textdecodebase64": textDecodeBase64Func,
	"textencodebase64": textEncodeBase64Func,
	"urldecode":        stringFunc("str", urlDecode),
	"urlencode":        stringFunc("str", urlEncode),
	"yamldecode":       withPrivateErrors(ctyyaml.YAMLDecodeFunc),
	"yamlencode":       ctyyaml.YAMLEncodeFunc,

	// Paths.
	"basename": stringFunc("path", baseName),
	"dirname":  stringFunc("path", dirName),

	// Times.
	"formatdate": withPrivateErrors(stdlib.FormatDateFunc),
	"timeadd":    withPrivateErrors(stdlib.TimeAddFunc),
	"timecmp":    timeCmpFunc,

	// Hashes and keys.
	"base64sha256": hashFunc(sha256Base64),
	"base64sha512": hashFunc(sha512Base64),
	"md5":          hashFunc(md5Hex),
	"rsadecrypt":   rsaDecryptFunc,
	"sha1":         hashFunc(sha1Hex),
	"sha256":       hashFunc(sha256Hex),
	"sha512":       hashFunc(sha512Hex),
	"uuidv5":       uuidV5Func,

	// Networks.
	"cidrcontains": withPrivateErrors(cidrContainsFunc),
	"cidrhost":     withPrivateErrors(cidrHostFunc),
	"cidrnetmask":  withPrivateErrors(stringFunc("prefix", cidrNetmask)),
	"cidrsubnet":   withPrivateErrors(cidrSubnetFunc),
	"cidrsubnets":  withPrivateErrors(cidrSubnetsFunc),

	// Types, marks and errors.
	"can":             tryfunc.CanFunc,
	"ephemeralasnull": ephemeralAsNullFunc,
	"issensitive":     isSensitiveFunc,
	"nonsensitive":    nonsensitiveFunc,
	"sensitive":       sensitiveFunc,
	"tobool":          conversionFunc(cty.Bool),
	"tolist":          conversionFunc(cty.List(cty.DynamicPseudoType)),
	"tomap":           conversionFunc(cty.Map(cty.DynamicPseudoType)),
	"tonumber":        conversionFunc(cty.Number),
	"toset":           conversionFunc(cty.Set(cty.DynamicPseudoType)),
	"tostring":        conversionFunc(cty.String),
	"try":             tryfunc.TryFunc,
})

func withCoreNames(functions map[string]function.Function) map[string]function.Function {
	both := maps.Clone(functions)
	for name, f := range functions {
		both[corePrefix+name] = f
	}
	return both
}

// needs is a set of the things in a release that a function depends on.
type needs uint8

const (
	needsFiles needs = 1 << iota
	needsTime
	needsSeed
	needsFolder
	needsHome
)

// binding is a function that has yet to be given its scope.
type binding struct {
	needs needs
	make  func(scope) function.Function
}

// bindings holds the functions that depend on the release.
var bindings map[string]binding

// bindings is filled here because templates look functions up in it, which would be an initialization
// cycle.
func init() {
	bindings = map[string]binding{
		"fileexists":     {needsFiles, fileExistsFunc},
		"fileset":        {needsFiles, fileSetFunc},
		"abspath":        {needsFolder, absPathFunc},
		"pathexpand":     {needsHome, pathExpandFunc},
		"plantimestamp":  {needsTime, timestampFunc},
		"timestamp":      {needsTime, timestampFunc},
		"bcrypt":         {needsSeed, bcryptFunc},
		"uuid":           {needsSeed, uuidFunc},
		"templatefile":   {needsSeed | needsFiles, templateFileFunc},
		"templatestring": {needsSeed, templateStringFunc},
	}
	for name, spell := range fileSpellings {
		bindings[name] = binding{needsFiles, fileFunc(spell)}
	}
	bindings["filesha256"] = binding{needsFiles, fileSHA256Func}
}
