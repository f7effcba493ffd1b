package limit

import "strings"

// CheckJSON refuses JSON that is past Nesting or NumberDigits, and returns the offset
// at which it is. A decoder that calls itself for each level needs this first: Go
// cannot recover from a full stack. Whether the text is valid is left to the decoder.
func CheckJSON[T string | []byte](text T) (offset int, err *Error) {
	levels := Nesting.Int()
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case c == '[' || c == '{':
			depth++
			if depth > levels {
				return i, tooDeep()
			}
		case c == ']' || c == '}':
			depth = max(0, depth-1)
		case '0' <= c && c <= '9':
			start := i
			for i+1 < len(text) && strings.IndexByte("0123456789.eE+-", text[i+1]) >= 0 {
				i++
			}
			if err := CheckNumeral(string(text[start : i+1])); err != nil {
				return start, err
			}
		}
	}
	return 0, nil
}
