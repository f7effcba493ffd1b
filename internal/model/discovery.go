package model

// Discovery is something that an agent found on its host, and that a built-in
// resource could manage.
type Discovery struct {
	// ID is what Rules.Owns gives for a resource that manages it, such as "package curl".
	ID       string
	Type     string // of that resource
	ImportID string
	// Arguments are those of a resource block that declares the thing as it is now. None is sensitive.
	Arguments Value
}
