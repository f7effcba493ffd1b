package console

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/errkind"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/state"
)

// heldPage shows what an approval would let go ahead.
type heldPage struct {
	Address   string // narrows it, if set
	Resources []state.Summary
	// TooMany says that not all are shown, so that they cannot be approved here at once.
	TooMany bool
	// Seen stands for what is shown. An approval is refused if it no longer fits.
	Seen string
}

func (v *visit) held() (heldPage, error) {
	v.Title = "Held for approval"
	return v.heldIn(v.get("address"))
}

func (v *visit) heldIn(address string) (heldPage, error) {
	held, err := v.service.ListResourcesByStatus(v.ctx, v.caller, v.Env.Name, address, []model.Status{model.Held})
	sum := sha256.New()
	fmt.Fprintln(sum, v.Env.UUID, v.Env.LastRelease)
	for _, r := range held {
		fmt.Fprintf(sum, "%q %q %q\n", r.ID, r.Address, r.Reason)
	}
	return heldPage{address, held, len(held) == service.MaxPageSize, hex.EncodeToString(sum.Sum(nil))}, err
}

var errHeldChanged = errors.WithType(
	errors.New("what is held is no longer what you were shown, so nothing was approved; look at it again"), errkind.Stale)

// approve approves what an address contains, if that is held just as it was seen to be.
func (v *visit) approve(address, seen string) error {
	request := service.Request{Kind: model.RequestDeploy, Address: address, Approve: true, CheckOnly: true}
	if _, err := v.service.SubmitRequest(v.ctx, v.caller, v.Env.Name, request); err != nil {
		return err
	}
	now, err := v.heldIn(address)
	if err != nil {
		return err
	}
	if now.Seen != seen || now.TooMany || len(now.Resources) == 0 {
		return errHeldChanged
	}
	request.CheckOnly = false
	_, err = v.service.SubmitRequest(v.ctx, v.caller, v.Env.Name, request)
	return err
}
