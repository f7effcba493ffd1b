package relations

import (
	"strings"

	"github.com/juju/errors"

	relationsv1 "github.com/reeve/reeve/facade/proto/reeve/relations/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/model/packed"
)

func encodeValue(value model.Value, trail model.Provenance) *relationsv1.Value {
	if value.IsZero() {
		return nil
	}
	message := &relationsv1.Value{Type: value.Type, Data: value.Data.Bytes()}
	for _, path := range value.Sensitive {
		message.Sensitive = append(message.Sensitive, &relationsv1.Path{Steps: path})
	}
	for _, path := range value.Copies {
		message.Copies = append(message.Copies, &relationsv1.Path{Steps: path})
	}
	for _, hop := range trail {
		message.Trail = append(message.Trail, &relationsv1.Hop{Id: hop.ID, Turn: hop.Intervention})
	}
	return message
}

// decodeValue bounds the trail, which is passed on to third parties.
func decodeValue(message *relationsv1.Value) (model.Value, model.Provenance) {
	value := model.Value{Type: message.GetType(), Data: packed.New(message.GetData())}
	if value.IsZero() {
		return model.Value{}, nil
	}
	for _, path := range message.GetSensitive() {
		value.Sensitive = append(value.Sensitive, append(model.Path{}, path.GetSteps()...))
	}
	for _, path := range message.GetCopies() {
		value.Copies = append(value.Copies, append(model.Path{}, path.GetSteps()...))
	}
	var trail model.Provenance
	for _, hop := range message.GetTrail()[max(0, len(message.GetTrail())-model.MaxHops):] {
		trail = append(trail, model.Hop{ID: clipID(hop.GetId()), Intervention: hop.GetTurn()})
	}
	return value, trail
}

// clipID bounds a short identifier from the other side.
func clipID(text string) string {
	const longest = 64
	return strings.ToValidUTF8(text[:min(len(text), longest)], "")
}

// decodeReceipt drops one that is far longer than Reeve makes them, since it would be stored.
func decodeReceipt(text string) model.Receipt {
	const longest = 256
	if len(text) > longest {
		return ""
	}
	return model.Receipt(text)
}

func encodeView(view model.OfferView) *relationsv1.WatchResponse {
	return &relationsv1.WatchResponse{
		Suspension: view.Suspension, Health: string(view.Health.Status), HealthMessage: view.Health.Message,
		RequestType: view.RequestType, Refusal: view.Refusal,
		Data: encodeValue(view.Data, view.DataProvenance), Reply: encodeValue(view.Reply, view.ReplyProvenance),
		Receipt: string(view.Receipt), RequestReceipt: string(view.RequestReceipt),
	}
}

func decodeView(message *relationsv1.WatchResponse) (model.OfferView, error) {
	view := model.OfferView{
		Suspension: message.GetSuspension(), RequestType: message.GetRequestType(), Refusal: message.GetRefusal(),
		Health:  model.Health{Status: model.ReleaseStatus(clipID(message.GetHealth())), Message: message.GetHealthMessage()},
		Receipt: decodeReceipt(message.GetReceipt()), RequestReceipt: decodeReceipt(message.GetRequestReceipt()),
	}
	view.Data, view.DataProvenance = decodeValue(message.GetData())
	view.Reply, view.ReplyProvenance = decodeValue(message.GetReply())
	for _, value := range []model.Value{view.Data, view.Reply} {
		if value.IsZero() {
			continue
		}
		if _, err := codec.DecodeForeign(value, limit.ValueSize.Get()); err != nil {
			return model.OfferView{}, errors.Annotate(err, "a value from the offer cannot be used")
		}
	}
	return view, nil
}
