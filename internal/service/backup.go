package service

import "context"

// Backup sends the whole controller as of one moment, sealed, and without the key that opens it.
func (s *Service) Backup(ctx context.Context, caller Caller, send func([]byte) error) error {
	if err := caller.may(admin); err != nil {
		return err
	}
	return s.db.Backup(ctx, sender(send))
}

type sender func([]byte) error

func (send sender) Write(data []byte) (int, error) {
	if err := send(data); err != nil {
		return 0, err
	}
	return len(data), nil
}
