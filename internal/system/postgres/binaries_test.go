package postgres

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/juju/errors"
)

func TestVersionIsChosenForTheData(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	var dirs []string
	for _, major := range []int{13, 17, 15} {
		installed, linked := filepath.Join(root, fmt.Sprint(major)), t.TempDir()
		check(t, os.Mkdir(installed, 0o700))
		for _, name := range []string{"postgres", "initdb"} {
			check(t, os.WriteFile(filepath.Join(installed, name), fmt.Appendf(nil, "#!/bin/sh\necho 'postgres (PostgreSQL) %d.2'\n", major), 0o700))
		}
		check(t, os.Symlink(filepath.Join(installed, "postgres"), filepath.Join(linked, "postgres")))
		dirs = append(dirs, linked)
	}
	for major, want := range map[int]string{0: "17", 15: "15", 17: "17"} {
		if got, err := findInstallation(t.Context(), dirs, major, "data"); err != nil || got.dir != filepath.Join(root, want) {
			t.Errorf("for version %d: got %v, %v", major, got, err)
		}
	}
	if _, err := findInstallation(t.Context(), dirs[:1], 0, "data"); !errors.Is(err, errors.NotFound) {
		t.Errorf("with only an old version: got %v", err)
	}
}

func TestInstallCommand(t *testing.T) {
	for _, test := range []struct {
		goos, release string
		major         int
		root          bool
		want          string
	}{
		{"linux", "VERSION_ID=\"12\"\nID=debian\n", 0, true, "apt-get update && apt-get install -y postgresql"},
		{"linux", "ID=pop\nID_LIKE=\"ubuntu debian\"\n", 16, false, "sudo apt-get update && sudo apt-get install -y postgresql-16"},
		{"linux", "ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"\nPLATFORM_ID=\"platform:el9\"\n", 0, true, "dnf module install -y postgresql:16/server"},
		{"linux", "ID=alpine\n", 15, true, "apk add postgresql15"},
		{"darwin", "", 0, false, "brew install postgresql@17"},
		{"linux", "", 0, false, "micromamba install -c conda-forge postgresql"},
	} {
		if got := installCommand(test.goos, test.release, test.major, test.root); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
