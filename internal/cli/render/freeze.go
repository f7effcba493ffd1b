package render

import (
	"cmp"
	"fmt"
	"strconv"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Freezes is a table of freezes, each with its present or next window.
func Freezes(freezes []*adminv1.Freeze) string {
	return table("ID STATUS FROM UNTIL AUTHOR SCHEDULE REASON", freezes, func(f *adminv1.Freeze) []string {
		status, until, schedule := "upcoming", "it is lifted", ""
		if f.GetHolds() {
			status = "holds"
		}
		if f.GetUntil() != nil {
			until = localTime(f.GetUntil())
		}
		if f.GetSchedule() != "" {
			schedule = fmt.Sprintf("%s (%s) for %s", f.GetSchedule(), cmp.Or(f.GetZone(), "UTC"), f.GetLength().AsDuration())
		}
		return []string{strconv.FormatInt(f.GetId(), 10), status, localTime(f.GetFrom()), until, f.GetAuthor(), schedule, shorten(f.GetReason())}
	})
}
