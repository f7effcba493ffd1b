package render

import (
	"fmt"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Source shows a source in full.
func Source(detail *adminv1.GetSourceResponse) string {
	s := detail.GetSource()
	var rows [][]string
	add := func(name, value string) {
		if value != "" {
			rows = append(rows, []string{name, value})
		}
	}
	add("Repository:", s.GetRepository())
	add("Branch:", s.GetBranch())
	add("Folder:", s.GetDir())
	add("Variable files:", strings.Join(s.GetVarFiles(), ", "))
	add("Forge:", s.GetForge())
	add("Credential:", map[bool]string{true: "set", false: "none"}[detail.GetHasCredential()])
	add("New commits:", map[bool]string{true: "released, unless they need review", false: "proposed"}[s.GetAuto()])
	add("Interval:", s.GetInterval().AsDuration().String())
	add("Last look:", localTime(s.GetChecked()))
	add("Commit:", commitBy(s.GetCommit(), s.GetCommitAuthor()))
	add("Status:", sourceState(s))
	return columns(rows) + section("Error", s.GetError()) + section("Pull requests are not followed", s.GetForgeError())
}

// commitBy is empty if there is no commit.
func commitBy(id, author string) string {
	if id == "" {
		return ""
	}
	return id + " by " + author
}

func sourceState(s *adminv1.Source) string {
	switch {
	case s.GetError() != "":
		return "failing since " + localTime(s.GetFailingSince())
	case s.GetDue():
		return "the branch is being read"
	case s.GetProposal() != 0:
		return fmt.Sprintf("the commit became proposal %d", s.GetProposal())
	case s.GetRelease() != 0:
		return fmt.Sprintf("the commit became release %d", s.GetRelease())
	}
	return "the commit changed nothing here"
}

// sourceStatus says how a source stands, for a status. It is empty if there is none.
func sourceStatus(s *adminv1.Source) string {
	if s == nil {
		return ""
	}
	status := oneLine(fmt.Sprintf("%s of %s: %s", s.GetBranch(), s.GetRepository(), sourceState(s))) + "\n" + indent("  ", s.GetError())
	if failure := s.GetForgeError(); failure != "" {
		status += "its pull requests are not followed: " + oneLine(failure) + "\n"
	}
	return status
}

// StoredVariables is a table of an environment's variables.
func StoredVariables(variables []*adminv1.StoredVariable) string {
	return table("NAME CHANGED BY", variables, func(v *adminv1.StoredVariable) []string {
		return []string{v.GetName(), localTime(v.GetChanged()), v.GetAuthor()}
	})
}
