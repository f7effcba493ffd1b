package listing

import (
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
)

// FollowFrom returns the position after which following starts.
func FollowFrom(env state.Environment, cursor string) (state.Position, error) {
	key, err := followKind.decode(cursor)
	position := state.Position(KeySequence(key))
	switch {
	case key == nil:
		return env.LastPosition, err
	case position > env.LastPosition:
		return 0, errkind.Invalidf("the cursor is ahead of the environment %s, so it is another's", env.Name)
	}
	return position, nil
}

const followKind CursorKind = "ended actions"

// FollowCursor returns the cursor from which a caller follows the actions that end after a position.
func FollowCursor(p state.Position) string { return followKind.encode(p.Bookmark()) }
