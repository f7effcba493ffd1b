package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// Relations is a table of an environment's own relations.
func Relations(relations []*adminv1.Relation) string {
	return table("NAME OFFER STATUS OFFER_HEALTH REASON", relations, func(r *adminv1.Relation) []string {
		return []string{r.GetName(), r.GetOffer(), r.GetStatus(), r.GetHealth().GetStatus(), r.GetReason()}
	})
}

// Offers is a table with a row for each consumer of each offer.
func Offers(offers []*adminv1.Offer) string {
	rows := [][]string{strings.Fields("OFFER HEALTH CONSUMER STATUS REASON")}
	for _, o := range offers {
		if len(o.GetConsumers()) == 0 {
			rows = append(rows, []string{o.GetName(), o.GetHealth().GetStatus(), "", o.GetStatus(), "it is granted to nobody"})
		}
		for _, c := range o.GetConsumers() {
			rows = append(rows, []string{o.GetName(), o.GetHealth().GetStatus(), consumerName(c), c.GetStatus(), shorten(c.GetReason())})
		}
	}
	return columns(rows)
}

func consumerName(c *adminv1.Consumer) string { return cmp.Or(c.GetKey(), c.GetName()) }

func healthLine(h *adminv1.Health) string {
	return withReason(cmp.Or(h.GetStatus(), "unknown"), shorten(h.GetMessage()))
}

// relationSide is a relation as the offering or the consuming environment sees it.
type relationSide interface {
	GetStatus() string
	GetReason() string
}

// listRelations writes a line for each relation, up to MaxUnsettled. Those that need attention come first.
func listRelations[P relationSide](b *strings.Builder, relations []P, command string, line func(P) string) {
	rank := func(p P) int {
		if model.RelationStatus(p.GetStatus()) == model.Joined && p.GetReason() == "" {
			return 1
		}
		return 0
	}
	relations = slices.SortedStableFunc(slices.Values(relations), func(a, b P) int { return rank(a) - rank(b) })
	for _, p := range relations[:min(len(relations), MaxUnsettled)] {
		fmt.Fprintf(b, "  %-11s %s\n%s", oneLine(p.GetStatus()), oneLine(line(p)), indent("      ", oneLine(p.GetReason())))
	}
	if more := len(relations) - MaxUnsettled; more > 0 {
		fmt.Fprintf(b, "  … and %d more; `%s` has them all.\n", more, command)
	}
}

// relationStatus is the part of a status that shows both sides of an environment's relations.
func relationStatus(offers []*adminv1.Offer, relations []*adminv1.Relation) string {
	var b strings.Builder
	for _, o := range offers {
		fmt.Fprintf(&b, "\nOffer %s is %s (health %s)\n", oneLine(o.GetName()), o.GetStatus(), healthLine(o.GetHealth()))
		if len(o.GetConsumers()) == 0 {
			b.WriteString("  It is granted to nobody.\n")
		}
		listRelations(&b, o.GetConsumers(), "offer list", consumerName)
	}
	if len(relations) > 0 {
		b.WriteString("\nRelations\n")
	}
	listRelations(&b, relations, "relation list", func(r *adminv1.Relation) string {
		return fmt.Sprintf("%s to %s (health %s)", r.GetName(), r.GetOffer(), healthLine(r.GetHealth()))
	})
	return b.String()
}
