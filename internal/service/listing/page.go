// Package listing holds what the use cases that return lists have in common: pages, cursors,
// sort orders, the checking of filters, and the converting of items.
package listing

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
)

// MaxPageSize is the most that one page holds.
const MaxPageSize = 1000

// Paging asks for one page of a list.
type Paging struct {
	Size   int    // MaxPageSize if zero
	Cursor string // the Next of the page before; empty for the first
	Sort   string // for a list that has several orders; empty for its default
}

// Page is one page of a list.
type Page[T any] struct {
	Items []T
	Next  string // empty on the last page
}

// CursorKind names the list that a cursor is for. A cursor is the key of the last
// item that was seen, so one that goes away meanwhile does no harm. Its checksum
// catches one that is damaged or belongs to another kind of list.
type CursorKind string

func (k CursorKind) encode(key []byte) string {
	sum := crc32.ChecksumIEEE(append([]byte(k), key...))
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint32(slices.Clip(key), sum))
}

// decode returns nil for the empty cursor.
func (k CursorKind) decode(cursor string) ([]byte, error) {
	if cursor == "" {
		return nil, nil
	}
	data, err := base64.RawURLEncoding.DecodeString(cursor)
	if err == nil && len(data) > crc32.Size {
		if key := data[:len(data)-crc32.Size]; k.encode(key) == cursor {
			return key, nil
		}
	}
	return nil, errkind.Invalidf("the cursor is not one for %s; pass on the one from the last answer as it is, or none", k)
}

// SequenceKey is the key of a list that is ordered by one number.
func SequenceKey(sequence int64) []byte { return WithRevision(sequence, nil) }

// KeySequence is 0 on the first page.
func KeySequence(key []byte) int64 {
	sequence, _ := CutRevision(key)
	return sequence
}

// order is a sort key with its direction. A list offers only keys that do not change
// during a row's life; with any other, pages could repeat or skip a row.
type order struct {
	Key        string
	Descending bool
	Cursor     CursorKind
}

// ParseOrder reads KEY or -KEY. The first valid one is the default.
func ParseOrder(list CursorKind, text string, valid ...string) (order, error) {
	text = cmp.Or(text, valid[0])
	key, descending := strings.CutPrefix(text, "-")
	return order{key, descending, list + " sorted by " + CursorKind(text)}, OneOf("sort key for "+string(list), text, valid)
}

// Fetcher returns the first items after a key, or from the start if that is nil.
type Fetcher[T any] = func(after []byte, limit int) ([]T, error)

// Filtered adds to a Fetcher a filter that the database cannot apply. It fetches batches
// until enough items have passed. keep may reuse the batch that it is given.
func Filtered[T any](fetch Fetcher[T], key func(T) []byte, keep func([]T) ([]T, error)) Fetcher[T] {
	const batchSize = MaxPageSize + 1 // as Paginate asks for
	return func(after []byte, limit int) (passed []T, err error) {
		for more := true; more && len(passed) < limit; {
			batch, err := fetch(after, batchSize)
			if err != nil {
				return nil, err
			}
			more = len(batch) == batchSize
			if more {
				after = key(batch[batchSize-1])
			}
			if batch, err = keep(batch); err != nil {
				return nil, err
			}
			passed = append(passed, batch...)
		}
		return passed[:min(len(passed), limit)], nil
	}
}

// WithRevision puts a revision in front of a key.
func WithRevision(revision int64, key []byte) []byte {
	return append(binary.AppendVarint(nil, revision), key...)
}

// CutRevision undoes WithRevision.
func CutRevision(key []byte) (revision int64, rest []byte) {
	revision, n := binary.Varint(key)
	return revision, key[max(n, 0):]
}

// PaginateAsOf is Paginate for a list whose order is fixed as of the revision at
// which its first page was read. The cursor carries that revision.
func PaginateAsOf[T any](kind CursorKind, paging Paging, env state.Environment, key func(T) []byte, asOf func(revision int64) Fetcher[T]) (Page[T], error) {
	revision := max(env.Revision, 1) // 0 would follow the present
	return Paginate(kind, paging, func(item T) []byte { return WithRevision(revision, key(item)) },
		func(after []byte, limit int) ([]T, error) {
			if after != nil {
				revision, after = CutRevision(after)
			}
			return asOf(revision)(after, limit)
		})
}

// Paginate fetches one item more than a page holds, to learn whether another follows.
func Paginate[T any](kind CursorKind, paging Paging, key func(T) []byte, fetch Fetcher[T]) (Page[T], error) {
	if paging.Size < 0 || paging.Size > MaxPageSize {
		return Page[T]{}, errkind.Invalidf("a page holds from 1 to %d items, not %d", MaxPageSize, paging.Size)
	}
	after, err := kind.decode(paging.Cursor)
	if err != nil {
		return Page[T]{}, err
	}
	size := cmp.Or(paging.Size, MaxPageSize)
	items, err := fetch(after, size+1)
	if err != nil {
		return Page[T]{}, err
	}
	if len(items) <= size {
		return Page[T]{Items: items}, nil
	}
	return Page[T]{items[:size], kind.encode(key(items[size-1]))}, nil
}

// PaginateAll pages items that are all at hand, in the order of their keys.
func PaginateAll[T any](kind CursorKind, paging Paging, key func(T) []byte, items []T) (Page[T], error) {
	return Paginate(kind, paging, key, func(after []byte, _ int) ([]T, error) {
		return slices.DeleteFunc(items, func(item T) bool { return after != nil && slices.Compare(key(item), after) <= 0 }), nil
	})
}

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

// Map converts each item of a list.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// GroupBy returns the items by their keys. Those with one key keep their order.
func GroupBy[T any, K comparable](items []T, key func(T) K) map[K][]T {
	groups := map[K][]T{}
	for _, item := range items {
		groups[key(item)] = append(groups[key(item)], item)
	}
	return groups
}
