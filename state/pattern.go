package state

import (
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/internal/pg"
)

// Pattern selects addresses or names. The zero Pattern selects all.
type Pattern struct {
	Likes []string // for LIKE ANY
	// Prefix starts the sort key of each selected address, which lets an index help. If it is nil, addresses
	// are compared without regard to case.
	Prefix []byte
}

var escapeLike = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// Glob selects what matches a text in which * stands for any text, and nothing
// else is special. The empty glob selects all.
func Glob(glob string) Pattern {
	if glob == "" {
		return Pattern{}
	}
	glob = pg.Clean(glob)
	fixed := glob[:strings.IndexAny(glob+"*", "*[")]
	return Pattern{[]string{strings.ReplaceAll(escapeLike.Replace(glob), "*", "%")}, pg.KeyPrefix(fixed)}
}

// Search selects the addresses that have a text anywhere in them, in any case. A * in it stands for any text.
func Search(text string) Pattern { return Pattern{Likes: Glob("*" + text + "*").Likes} }

// Within selects what the address contains.
func Within(address model.Address) Pattern {
	if address == "" {
		return Pattern{}
	}
	like := escapeLike.Replace(pg.Clean(address))
	return Pattern{[]string{like, like + "[%", like + ".%"}, pg.KeyPrefix(pg.Clean(address))}
}

// Covering selects at least what these instances and groups cover, and nothing if there are none.
func Covering(addresses []model.Address) Pattern {
	return Pattern{Prefix: []byte{}, Likes: pg.Column(addresses, func(address model.Address) string {
		return strings.ReplaceAll(escapeLike.Replace(pg.Clean(address)), string(model.AnyKey), "%")
	})}
}
