package forge

import (
	"net/url"
	"strconv"
	"strings"
)

// CommitLink returns the address of a commit's page, in the repository that is cloned from an address.
// It is empty if that is on no forge.
func CommitLink(kind Kind, address, commit string) string {
	return link(kind, address, map[Kind]string{GitHub: "commit", GitLab: "-/commit", Gitea: "commit"}[kind], commit)
}

// PullLink is CommitLink for a pull request.
func PullLink(kind Kind, address string, number int) string {
	return link(kind, address, map[Kind]string{GitHub: "pull", GitLab: "-/merge_requests", Gitea: "pulls"}[kind], strconv.Itoa(number))
}

func link(kind Kind, address, section, id string) string {
	if _, _, err := locate(kind, address); err != nil {
		return ""
	}
	repository, _ := url.Parse(address) // locate has
	page := url.URL{Scheme: repository.Scheme, Host: repository.Host, Path: strings.TrimSuffix(strings.TrimRight(repository.Path, "/"), ".git")}
	return page.JoinPath(section, id).String()
}
