package resource

import (
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// Checker collects the problems of a configuration. Its checks pass over values that are not known yet.
type Checker struct {
	Config   cty.Value
	Problems []model.Problem
}

// Refuse records a problem of an attribute, or of the whole resource if attribute is empty.
func (c *Checker) Refuse(attribute, detail string) {
	c.Problems = append(c.Problems, model.Problem{Attribute: attribute, Detail: detail})
}

// Text checks a string attribute, if it is set and known.
func (c *Checker) Text(name string, check func(string) error) {
	if value := c.Config.GetAttr(name); handler.Present(value) {
		if err := check(value.AsString()); err != nil {
			c.Refuse(name, err.Error())
		}
	}
}

// CheckWord refuses a text that is empty, or that no system call could take.
func CheckWord(word string) error {
	if word == "" {
		return errors.New("must not be empty")
	}
	return CheckNoNUL(word)
}

// CheckNoNUL refuses a text that no system call could take.
func CheckNoNUL(word string) error {
	if strings.ContainsRune(word, 0) {
		return errors.New("must not contain a NUL character")
	}
	return nil
}
