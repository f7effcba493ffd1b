package modules

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/reeve/reeve/internal/fetch"
)

// merge gives dir the files that would result if the commit that is checked out there were merged into base. It
// makes no commit. A commit's attributes can name a merge driver, but only settings could define one.
func (r *Repository) merge(ctx context.Context, dir, head, base string) error {
	if err := r.fetch(ctx, dir, "--depth="+strconv.Itoa(historyDepth), base); err != nil {
		return err
	}
	if _, err := r.git(ctx, dir, "merge-base", head, base); err != nil && isShallow(dir) { // they parted longer ago
		if err := r.fetch(ctx, dir, "--unshallow", head, base); err != nil {
			return err
		}
	}
	_, err := r.git(ctx, dir, "-c", "user.name=reeve", "-c", "user.email=reeve@localhost", "merge", "--quiet", "--no-commit", "--no-ff", base)
	if err == nil {
		return nil
	}
	conflicts, _ := r.git(ctx, dir, "diff", "--name-only", "--diff-filter=U") // without any, err says more
	if conflicts == "" {
		return cmp.Or(ctx.Err(), err)
	}
	return fetch.Invalidf("it conflicts with the branch in %s", strings.ReplaceAll(conflicts, "\n", ", "))
}

func isShallow(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ".git", "shallow"))
	return err == nil
}
