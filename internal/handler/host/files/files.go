// Package files implements the host types that have a path. A file is replaced in one step, by a rename,
// and content that Reeve did not write is copied first. No type follows a link at its own path.
//
// host_line and host_block manage a part of a file that others write too. part.go has what the two share,
// and edit.go changes such a file.
package files

import "github.com/reeve/reeve/internal/handler/host/resource"

// Types returns the types by name. The validate command of a file runs in workDir.
func Types(workDir string, copies *Copies) map[string]resource.Type {
	file := fileResource{byPath(checkFilePath), workDir, copies}
	return map[string]resource.Type{
		"host_archive":   archiveResource{copies},
		"host_block":     partResource{blockKind{}, editor{workDir, copies}},
		"host_directory": newDirectoryResource(copies),
		"host_download":  downloadResource{file.Naming, file},
		"host_file":      file,
		"host_line":      partResource{lineKind{}, editor{workDir, copies}},
		"host_symlink":   resource.FromKind(symlinkKind{}, byPath(checkFilePath)),
	}
}
