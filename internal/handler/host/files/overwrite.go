package files

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/security/mask"
)

// maxShownContent is the size of the longest unmanaged file whose content a plan shows.
const maxShownContent = 64 << 10

// overwritten returns the Overwritten and the Remark of a file's handler.Plan.
func (r fileResource) overwritten(call handler.Call, goal handler.Goal, planned cty.Value) (existing cty.Value, remark string) {
	if !call.ReadOnly || !planned.GetAttr("path").IsKnown() {
		return cty.NilVal, ""
	}
	path, isCreate := pathOf(planned), !goal.Prior.Exists()
	found, err := readEntry(path)
	existing = handler.With(cty.UnknownAsNull(planned), map[string]cty.Value{"content": noString, "content_base64": noString, "sha256": noString, "size": noNumber})
	switch {
	case err != nil || !found.exists || found.checkReplaceable(path) != nil:
		return cty.NilVal, ""
	case resource.IsAbsent(planned) && !isCreate:
		return cty.NilVal, ""
	case resource.IsAbsent(planned):
		return handler.With(existing, map[string]cty.Value{"present": cty.True}), "it removes " + found.describe() + ", and keeps no copy"
	case found.kind == fs.ModeSymlink:
		return existing, "it overwrites a symbolic link, and leaves that link's target alone"
	case found.sha256 != "" && found.sha256 == resource.Text(planned, "sha256"):
		if drift := accessDrift(planned, found.access); isCreate && len(drift) > 0 {
			return handler.With(cty.UnknownAsNull(planned), drift), ""
		}
		return cty.NilVal, ""
	case wasWrittenByReeve(goal, found.sha256):
		return cty.NilVal, ""
	}
	existing = handler.With(existing, accessDrift(planned, found.access))
	shown := ""
	switch {
	case isCreate && mayShowContent(call, planned, found):
		// driftOf puts the content into the argument that the configuration uses.
		state := handler.With(existing, map[string]cty.Value{contentArgument(planned): cty.StringVal("")})
		existing = handler.With(existing, driftOf(state, found))
	case isCreate:
		shown = ", which is not shown as it may be secret"
	case hasContent(goal.Prior.Value) && !resource.IsSensitive(call, "content", "content_base64"):
		existing = cty.NilVal // undoing an edit that the diff shows in full is an ordinary update
	}
	return existing, fmt.Sprintf("it overwrites a file whose content Reeve did not write%s; a sealed copy will be kept for %d days in %s",
		shown, copyDays, r.copies.dir)
}

func contentArgument(file cty.Value) string {
	if file.GetAttr("content_base64").IsNull() {
		return "content"
	}
	return "content_base64"
}

// mayShowContent reports whether a plan may show the content of a file that Reeve does not manage
// yet. Nobody has declared whether that is sensitive, and plans end up in build logs. So it is shown
// only if nothing suggests a secret: no argument is sensitive, every account on the host can read the
// file before and after the change, and the content does not look as if it held a credential.
func mayShowContent(call handler.Call, planned cty.Value, found entry) bool {
	const othersRead = 0o004
	mode, err := parseMode(resource.Text(planned, "mode")) // unmanaged, for an unset mode, has every bit
	isPublic := err == nil && found.mode&mode&othersRead != 0 && isReachableByAll(pathOf(planned))
	isText := found.content != nil && len(found.content) <= maxShownContent && !bytes.ContainsRune(found.content, 0)
	return len(call.Sensitive) == 0 && planned.IsWhollyKnown() && isPublic && isText && !suggestsCredential(string(found.content))
}

// isReachableByAll reports whether every account may enter the folders that lead to a path.
func isReachableByAll(path string) bool {
	const othersEnter = 0o001
	for dir := realPath(path); dir != "/"; {
		dir = filepath.Dir(dir)
		if info, err := os.Stat(dir); err != nil || info.Mode()&othersEnter == 0 {
			return false
		}
	}
	return true
}

var (
	settingName = regexp.MustCompile(`[\w-]+`)
	// credentialShape matches a PEM key, a URL with a password, and a long run such as a token or a hash.
	credentialShape = regexp.MustCompile(`PRIVATE KEY|://[^/\s]*:[^/\s]*@|[A-Za-z0-9+]{20}`)
)

func suggestsCredential(content string) bool {
	return credentialShape.MatchString(content) || slices.ContainsFunc(settingName.FindAllString(content, -1), mask.IsCredentialName)
}
