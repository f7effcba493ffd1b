package model

// SourceArgument is the argument by which a built-in type names files of the release.
const SourceArgument = "source"

// SourceKind says what a type's SourceArgument names.
type SourceKind uint8

// The kinds.
const (
	SourceIsFile SourceKind = iota + 1
	SourceIsFolder
)

// Source is what a resource's SourceArgument names, without the content. It never changes, and is shared by
// all the resources that name the same.
type Source struct {
	// Files is sorted by path, and is never empty.
	Files []SourceFile `json:"files" cbor:"1,keyasint"`
}

// IsFolder reports whether it is a folder, and not one file. A nil Source is neither.
func (s *Source) IsFolder() bool { return s != nil && s.Files[0].Path != "" }

// SourceFile is one file of a Source.
type SourceFile struct {
	// Path leads from the source's folder to the file, with slashes. It is empty if the source is this file.
	Path       string `json:"path,omitempty" cbor:"1,keyasint,omitempty"`
	SHA256     string `json:"sha256" cbor:"2,keyasint"` // in hex
	Size       int64  `json:"size" cbor:"3,keyasint"`
	Executable bool   `json:"executable,omitempty" cbor:"4,keyasint,omitempty"`
}

// MaxContentRequests is how many ContentRequests of one link may be unanswered at a time.
const MaxContentRequests = 8

// ContentRequest asks for one piece of a file. An agent is given only those that the Source of one of its
// open tasks has, and the default agent those of its work folder too.
type ContentRequest struct {
	ID     uint64 // unique on its link
	SHA256 string
	Piece  int // from 0; see bundle.PieceSize
}

// ContentChunk is a part of the answer to the ContentRequest with the same ID. Chunks are small, so that
// even a slow link has room for heartbeats and tasks between them.
type ContentChunk struct {
	ID   uint64
	Data []byte
	More bool // another chunk follows
	// Error says why there is no more of an answer.
	Error string
}

// SecretSpan is a stretch of a sensitive string attribute that a template has filled with a secret. If an
// attribute has any, the rest of its text owes nothing to a secret.
type SecretSpan struct {
	Attribute  string
	Start, End int // offsets in bytes; End is not part of it
}
