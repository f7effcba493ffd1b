package console

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

// heldPage shows what an approval would let go ahead.
type heldPage struct {
	Address   string // narrows it, if set
	Resources []resourcedb.Summary
	Previews  map[model.Address]*inspect.Preview
	// TooMany says that not all are shown, so that they cannot be approved here at once.
	TooMany bool
	// Seen is a digest of what is shown. An approval is refused if the digest has changed since.
	Seen string
}

func (v *visit) held() (heldPage, error) {
	v.Title = "Held for approval"
	return v.heldIn(v.get("address"))
}

func (v *visit) heldIn(address string) (heldPage, error) {
	held, err := v.service.Inspect.ListResources(v.ctx, v.caller, v.Env.Name,
		inspect.ResourceFilter{Address: address, Statuses: []model.Status{model.Held}, WithPreviews: true}, listing.Paging{Size: listing.MaxPageSize})
	page := heldPage{Address: address, Previews: held.Previews, TooMany: held.Next != ""}
	sum := sha256.New()
	for _, r := range held.Items {
		if preview := held.Previews[r.Address]; preview != nil { // or else its hold has just ended
			page.Resources = append(page.Resources, r)
			fmt.Fprintf(sum, "%q %q %s\n", r.Address, r.Reason, preview.Fingerprint)
		}
	}
	page.Seen = hex.EncodeToString(sum.Sum(nil))
	return page, err
}

var errHeldChanged = errors.WithType(
	errors.New("what is held is no longer what you were shown, so nothing was approved; look at it again"), errkind.Stale)

// approve approves the held resources within an address, provided that they still match the digest of what
// the user saw.
func (v *visit) approve(address, seen string) error {
	request := deploy.Request{Kind: model.RequestDeploy, Address: address, Approve: true, CheckOnly: true}
	if _, err := v.service.Deploy.SubmitRequest(v.ctx, v.caller, v.Env.Name, request); err != nil {
		return err
	}
	now, err := v.heldIn(address)
	if err != nil {
		return err
	}
	if now.Seen != seen || now.TooMany || len(now.Resources) == 0 {
		return errHeldChanged
	}
	request.CheckOnly, request.Shown = false, map[model.Address]string{}
	for _, r := range now.Resources {
		request.Shown[r.Address] = now.Previews[r.Address].Fingerprint
	}
	_, err = v.service.Deploy.SubmitRequest(v.ctx, v.caller, v.Env.Name, request)
	return err
}
