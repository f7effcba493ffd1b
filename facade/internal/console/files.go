package console

import (
	"strconv"
	"strings"

	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/diff"
)

const (
	filesPerPage = 20
	// maxFileLines bounds one file's difference. Far more than a person reads, it still keeps a page loadable.
	maxFileLines = 5000
)

// filesPage shows how the files and variables of a release or a proposal differ from the release before.
type filesPage struct {
	deploy.InputsDiff
	Subject, Link string // what was compared, and its page
}

func (v *visit) files() (page filesPage, err error) {
	query := deploy.InputsQuery{From: v.Query.Get("cursor"), Limit: filesPerPage}
	kind, number := "release", &query.Release
	if v.Query.Has("proposal") {
		kind, number = "proposal", &query.Proposal
	}
	if *number, err = v.number(kind, kind); err != nil {
		return page, err
	}
	page.Subject, page.Link = kind+" "+strconv.Itoa(*number), kind+"?number="+strconv.Itoa(*number)
	v.Title, v.Static = "Files and variables of "+page.Subject, true
	page.InputsDiff, err = v.service.Deploy.DiffInputs(v.ctx, v.caller, v.Env.Name, query)
	return page, err
}

// fileLines lays out a unified diff, without the two lines that name its file.
func fileLines(unified string) []differenceLine {
	var d difference
	lines := strings.Split(strings.TrimSuffix(unified, "\n"), "\n")
	for _, line := range lines[min(2, len(lines)):] {
		if op, isText := map[byte]diff.Op{'+': diff.Add, '-': diff.Remove, ' ': diff.Keep}[(line + "\n")[0]]; isText {
			d.add(op, strings.TrimSuffix(line[1:], "\r"))
		} else {
			d.add("", line)
		}
	}
	return d.limited(maxFileLines)
}
