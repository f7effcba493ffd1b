package session

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/juju/errors"
)

// DefaultDataDir returns where a server keeps its data unless --data says otherwise. Commands look
// for a token there.
func DefaultDataDir() (string, error) {
	if dir := cmp.Or(os.Getenv("REEVE_DATA"), inUserFolder("XDG_DATA_HOME", ".local/share", "reeve")); dir != "" {
		return dir, nil
	}
	return "", errors.New("there is no data folder, because neither REEVE_DATA nor HOME is set")
}

// LoginFile returns where `reeve login` saves its token, or "" if the user has no home folder.
func LoginFile() string { return inUserFolder("XDG_CONFIG_HOME", ".config", "reeve/token") }

// IsLoggedIn reports whether there is a LoginFile, readable or not.
func IsLoggedIn() bool {
	_, err := os.Lstat(LoginFile())
	return err == nil
}

// inUserFolder returns a path in the folder that an XDG variable names, or else in that folder's
// default place below the home folder. It returns "" if there is neither.
func inUserFolder(variable, belowHome, path string) string {
	// The XDG specification says to ignore a relative path.
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Join(dir, path)
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, belowHome, path)
	}
	return ""
}

// UserCache returns a folder in the user's cache, or "" if the user has no home folder.
func UserCache(name string) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "reeve", name)
}
