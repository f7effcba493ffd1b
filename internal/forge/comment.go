package forge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jenkins-x/go-scm/scm"
)

// Comment is the one comment that a pull request has under a key.
type Comment struct {
	Key      string // letters, digits and dashes
	Markdown string
	// OnlyEdit says that it is not worth a comment of its own, but must replace one that is there.
	OnlyEdit bool
}

// SetComment writes a comment, or edits the one that the token's user wrote under the same key. The forge is
// asked which that is, so a caller that was killed before it could note its comment does not write a second.
func (r *Repository) SetComment(ctx context.Context, number int, c Comment) error {
	marker := fmt.Sprintf("<!-- reeve %s -->", c.Key)
	body := marker + "\n" + strings.TrimSpace(c.Markdown)
	ours, err := r.comments(ctx, number, marker)
	switch {
	case err != nil:
		return explain(err, "reading the comments")
	case len(ours) == 0 && c.OnlyEdit:
		return nil
	case len(ours) == 0:
		return explain(r.dialect.addComment(ctx, number, body), "writing the comment")
	}
	// There are two if the forge was still storing a killed caller's comment when the next one looked.
	for _, extra := range ours[1:] {
		if _, err := r.client.PullRequests.DeleteComment(ctx, r.name, number, extra.ID); err != nil {
			return explain(err, "deleting a second comment")
		}
	}
	if ours[0].Body != body {
		_, _, err = r.client.PullRequests.EditComment(ctx, r.name, number, ours[0].ID, &scm.CommentInput{Body: body})
	}
	return explain(err, "editing the comment")
}

// comments returns the comments of the token's user that begin with a marker, oldest first. Anyone can copy a marker.
func (r *Repository) comments(ctx context.Context, number int, marker string) ([]*scm.Comment, error) {
	self, _, err := r.client.Users.Find(ctx)
	if err != nil {
		return nil, err
	}
	ours, err := allPages(func(page int) ([]*scm.Comment, *scm.Response, error) {
		return r.client.PullRequests.ListComments(ctx, r.name, number, &scm.ListOptions{Page: page, Size: pageSize})
	}, func(c *scm.Comment) bool { return c.Author.Login == self.Login && strings.HasPrefix(c.Body, marker) })
	slices.SortFunc(ours, func(a, b *scm.Comment) int { return a.ID - b.ID })
	// A comment is on two pages if another was written between them. It must not be deleted as its own double.
	return slices.CompactFunc(ours, func(a, b *scm.Comment) bool { return a.ID == b.ID }), err
}

// CodeBlock returns Markdown that shows a text as it is, in about so many bytes at most. A longer text loses
// its end, and cut says so.
//
// Nothing in the text can end the block, mention a user or link an issue. No line of it begins with a slash,
// which GitLab takes for a command such as /merge, and not every version looks for the end of the block as Markdown does.
func CodeBlock(text string, room int) (markdown string, cut bool) {
	var lines strings.Builder
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		line = "    " + strings.ReplaceAll(line, "\r", `\r`)
		if cut = lines.Len()+len(line) > room; cut {
			lines.WriteString(strings.ToValidUTF8(line[:max(room-lines.Len(), 0)], ""))
			break
		}
		lines.WriteString(line)
	}
	// Markdown ends a block only at a fence that is indented by less than four spaces.
	return "```\n" + strings.TrimRight(lines.String(), "\n") + "\n```\n", cut
}
