package model

// Origin says where an object was before a moved block gave its resource another type. While a State has
// an Origin, its value still has the old type, and the new type's provider has yet to convert it.
type Origin struct {
	Address Address        `json:"address"`
	Source  ProviderSource `json:"source"`
}

// MovedTo returns the state for a resource of the given type, to which the object has moved from an
// origin. After several moves the first origin is kept, and a move back to that origin's type clears it.
func (s State) MovedTo(resourceType string, from Origin) State {
	if s.Origin == nil {
		s.Origin = &from
	}
	if s.Origin.Address.Type() == resourceType {
		s.Origin = nil
	}
	return s
}
