package pack

import (
	"fmt"
	"path"
	"path/filepath"

	"github.com/juju/errors"
)

// This file keeps the packing of a commit within its repository.

// checkoutFolder stands for a checkout's top in path.cwd. The real one is temporary, and would differ for each commit.
const checkoutFolder = "/repository"

// leavesCheckout reports whether a path from the root module's folder passes above the checkout's top.
func (p *packer) leavesCheckout(name string) bool {
	return p.InCheckout != "" && (path.IsAbs(name) || !filepath.IsLocal(path.Join(p.InCheckout, name)))
}

// refuseOutside makes packing fail if a path leaves the checkout, and reports whether it does.
func (p *packer) refuseOutside(name string) bool {
	leaves := p.leavesCheckout(name)
	if leaves && p.outsideErr == nil {
		p.outsideErr = errors.NewNotValid(nil, fmt.Sprintf("the configuration names %s, which lies outside the repository", name))
	}
	return leaves
}

// absoluteFolder returns the path of the root module's folder, as the configuration is to see it.
func (p *packer) absoluteFolder() (string, error) {
	if p.InCheckout != "" {
		return path.Join(checkoutFolder, p.InCheckout), nil
	}
	return filepath.Abs(p.dir)
}
