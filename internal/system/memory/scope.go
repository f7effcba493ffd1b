package memory

import (
	"context"
	"time"
)

type scopeKey struct{}

// WithAccount returns a context whose work is charged to an account, wherever it is done.
func WithAccount(ctx context.Context, a *Account) context.Context {
	return context.WithValue(ctx, scopeKey{}, a)
}

// Scope is WithAccount for a new passing account of the process, which the caller must end.
func Scope(ctx context.Context) (_ context.Context, end func()) {
	a := Process().Borrow()
	return WithAccount(ctx, a), a.Close
}

// AccountOf returns a context's account. If it has none, it returns a new passing one, which end closes.
func AccountOf(ctx context.Context) (_ *Account, end func()) {
	if a, ok := ctx.Value(scopeKey{}).(*Account); ok {
		return a, func() {}
	}
	a := Process().Borrow()
	return a, a.Close
}

// AwaitDecoding waits until the context's account has room to decode an answer that has arrived, and to pass it on. So
// large answers that arrive together take turns. An answer may be the only record of an object, so this never fails,
// and it waits only so long.
func AwaitDecoding(ctx context.Context, size int64) {
	const copies, longestWait = 8, 30 * time.Second
	if a, ok := ctx.Value(scopeKey{}).(*Account); ok && size >= granule {
		ctx, cancel := context.WithTimeout(ctx, longestWait)
		defer cancel()
		_ = a.Regain(ctx, min(copies*size, a.ledger.cap/100*(largeShare-optionalShare)))
	}
}
