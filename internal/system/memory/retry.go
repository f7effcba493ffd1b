package memory

import "github.com/juju/errors"

// tries bounds how often work begins again because other work was in its way.
const tries = 8

// Retry runs work that learns only as it goes how much memory it needs. After a *Shortage it calls await with
// that need, and begins again. An error of await ends it.
func Retry[T any](await func(need int64) error, work func() (T, error)) (T, error) {
	for try := 1; ; try++ {
		result, err := work()
		shortage, short := errors.AsType[*Shortage](err)
		if !short || try == tries {
			return result, err
		} else if err := await(shortage.Need); err != nil {
			return result, err
		}
	}
}
