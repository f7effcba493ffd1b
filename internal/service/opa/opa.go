// Package opa asks an Open Policy Agent server for its verdict on a plan, through the data API.
//
// It reads the rules of one package as conftest does, so that the same Rego serves both. The rules deny and
// violation, and those whose names begin with deny_ or violation_, each yield messages, any of which
// refuses. Those named warn yield messages that refuse nothing. If there is a rule allow, it must be true.
package opa

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
)

const (
	timeout       = 30 * time.Second
	largestAnswer = 64 << 20
)

// client follows no redirect, and keeps no connection between the rare calls.
var client = &http.Client{
	Timeout:       timeout,
	Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Verdict holds what the rules said, each as "RULE: MESSAGE".
type Verdict struct{ Denials, Warnings []string }

// Ask posts an input to the URL of a package or of one rule. An error means that there is no
// verdict. It quotes nothing of an answer that is not OPA's.
func Ask(ctx context.Context, address string, input json.RawMessage) (Verdict, error) {
	body := slices.Concat([]byte(`{"input":`), input, []byte(`}`))
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return Verdict{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return Verdict{}, failure.Err
	} else if err != nil {
		return Verdict{}, err
	}
	defer response.Body.Close()
	var answer struct {
		Result json.RawMessage
		Errors []struct{ Code, Message string } // of an evaluation that failed
	}
	unreadable := json.NewDecoder(io.LimitReader(response.Body, largestAnswer)).Decode(&answer)
	switch {
	case response.StatusCode != http.StatusOK && len(answer.Errors) > 0 && strings.HasPrefix(answer.Errors[0].Code, "eval_"):
		return Verdict{}, errors.Errorf("its evaluation failed: %s", answer.Errors[0].Message)
	case response.StatusCode != http.StatusOK:
		return Verdict{}, errors.Errorf("it answered with the status %d", response.StatusCode)
	case unreadable != nil:
		return Verdict{}, errors.New("its answer is not that of OPA's data API")
	case answer.Result == nil:
		return Verdict{}, errors.New("it has no policy at that path")
	}
	rules := map[string]json.RawMessage{}
	if name := path.Base(request.URL.Path); kindOf(name) != "" {
		rules[name] = answer.Result
	} else if json.Unmarshal(answer.Result, &rules) != nil {
		return Verdict{}, errors.New("what it has at that path is neither a package nor a rule named deny, violation or allow")
	}
	return verdictOf(rules)
}

// kindOf returns "deny", "warn" or "allow" for a rule that counts, and "" for any other.
func kindOf(rule string) string {
	switch word, _, _ := strings.Cut(rule, "_"); {
	case word == "deny" || word == "violation":
		return "deny"
	case word == "warn" || rule == "allow":
		return word
	}
	return ""
}

func verdictOf(rules map[string]json.RawMessage) (v Verdict, _ error) {
	decides := false
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		switch kindOf(name) {
		case "deny":
			decides, v.Denials = true, append(v.Denials, messages(name, rules[name])...)
		case "warn":
			v.Warnings = append(v.Warnings, messages(name, rules[name])...)
		case "allow":
			if decides = true; string(rules[name]) != "true" {
				v.Denials = append(v.Denials, "allow: it is not true")
			}
		}
	}
	// A path that is one step too short, or a rule with a misspelt name, must not allow everything.
	if !decides {
		return Verdict{}, errors.New("the package at that path has no rule named deny, violation or allow")
	}
	return v, nil
}

// messages returns what a rule yielded: nothing if it is false or empty, and otherwise a line for each element.
func messages(rule string, value json.RawMessage) (lines []string) {
	var elements []json.RawMessage
	var keyed map[string]json.RawMessage
	switch {
	case string(value) == "false":
	case json.Unmarshal(value, &elements) == nil:
	case json.Unmarshal(value, &keyed) == nil: // `deny[msg] if` makes an object, whose keys are the messages
		for _, key := range slices.Sorted(maps.Keys(keyed)) {
			lines = append(lines, rule+": "+key)
		}
	default:
		elements = []json.RawMessage{value}
	}
	for _, element := range elements {
		var text string
		var described struct{ Msg string }
		if json.Unmarshal(element, &text) != nil {
			if text = string(element); json.Unmarshal(element, &described) == nil && described.Msg != "" {
				text = described.Msg
			}
		}
		lines = append(lines, rule+": "+text)
	}
	return lines
}
