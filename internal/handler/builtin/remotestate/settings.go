package remotestate

import "github.com/zclconf/go-cty/cty"

// settings holds the arguments that are set, each of its declared type. A nested one has a name such as
// "assume_role.role_arn". For one that is not set, a method returns the zero value or the given default.
type settings map[string]cty.Value

func (s settings) has(name string) bool {
	_, ok := s[name]
	return ok
}

func (s settings) text(name string) string { return s.textOr(name, "") }

func (s settings) textOr(name, unset string) string {
	if !s.has(name) {
		return unset
	}
	return s[name].AsString()
}

func (s settings) flag(name string) bool { return s.has(name) && s[name].True() }

func (s settings) numberOr(name string, unset int) int {
	if !s.has(name) {
		return unset
	}
	n, _ := s[name].AsBigFloat().Int64() // argument.convert has checked that it fits
	return int(n)
}

func (s settings) texts(name string) (texts []string) {
	if s.has(name) {
		for _, element := range s[name].Elements() {
			texts = append(texts, element.AsString())
		}
	}
	return texts
}

func (s settings) textsByKey(name string) map[string]string {
	texts := map[string]string{}
	if s.has(name) {
		for key, element := range s[name].Elements() {
			texts[key.AsString()] = element.AsString()
		}
	}
	return texts
}
