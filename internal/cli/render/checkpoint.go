package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// ByteSize spells a size for a person.
func ByteSize(n int64) string {
	for i, unit := range []string{"GiB", "MiB", "KiB"} {
		if size := int64(1) << (30 - 10*i); n >= size {
			return fmt.Sprintf("%.1f %s", float64(n)/float64(size), unit)
		}
	}
	return fmt.Sprintf("%d B", n)
}

func checkpointRelease(c *adminv1.Checkpoint) string {
	if c.GetRelease() > 0 && !c.GetDeployed() {
		return number(c.GetRelease()) + " (not all deployed)"
	}
	return number(c.GetRelease())
}

// CheckpointSummary says in a few words what a checkpoint holds.
func CheckpointSummary(c *adminv1.Checkpoint) string {
	release := "no release"
	if c.GetRelease() > 0 {
		release = "release " + checkpointRelease(c)
	}
	return fmt.Sprintf("%s, %s, %s", release, counted(len(c.GetFiles()), "file"), ByteSize(c.GetSize()))
}

// Checkpoints is a table of checkpoints.
func Checkpoints(checkpoints []*adminv1.Checkpoint) string {
	return table("ID ENVIRONMENT CREATED CAUSE STATE RELEASE SIZE REGISTERED METADATA", checkpoints, func(c *adminv1.Checkpoint) []string {
		var metadata []string
		for _, key := range slices.Sorted(maps.Keys(c.GetMetadata())) {
			metadata = append(metadata, key+"="+c.GetMetadata()[key])
		}
		return []string{
			c.GetId(), c.GetEnvironment(), localTime(c.GetCreated()), c.GetCause(), c.GetState(), checkpointRelease(c), ByteSize(c.GetSize()),
			strings.Join(c.GetRegistered(), ","), shorten(strings.Join(metadata, " ")),
		}
	})
}

// Metadata shows a checkpoint's metadata, a key to a line.
func Metadata(c *adminv1.Checkpoint) string { return pairs(c.GetMetadata()) }

// Checkpoint shows one checkpoint in full.
func Checkpoint(c *adminv1.Checkpoint) string {
	rows := slices.DeleteFunc([][]string{
		{"Checkpoint:", c.GetId()},
		{"State:", withReason(c.GetState(), c.GetReason())},
		{"Registered:", strings.Join(c.GetRegistered(), ", ")},
		{"Environment:", c.GetEnvironment()},
		{"Release:", checkpointRelease(c)},
		{"Created:", localTime(c.GetCreated())},
		{"Cause:", causeBy(c.GetCause(), c.GetActor())},
		{"Size:", ByteSize(c.GetSize())},
	}, func(row []string) bool { return row[1] == "" })
	var files [][]string
	for _, path := range slices.Sorted(maps.Keys(c.GetFiles())) {
		files = append(files, []string{path, ByteSize(c.GetFiles()[path])})
	}
	return columns(rows) + section("Metadata", Metadata(c)) + section("Files", columns(files))
}

// CheckpointDeletions says what a deletion took from each checkpoint.
func CheckpointDeletions(deletions []*adminv1.CheckpointDeletion) string {
	return concat(deletions, func(d *adminv1.CheckpointDeletion) string {
		switch c := d.GetCheckpoint(); {
		case c.GetState() == "deleted":
			return c.GetId() + " is deleted.\n"
		case len(d.GetFiles()) == 0:
			return c.GetId() + " has no file that matches, and is unchanged.\n"
		default:
			return fmt.Sprintf("%s lost %s, and has %d left (%s).\n", c.GetId(), counted(len(d.GetFiles()), "file"), len(c.GetFiles()), ByteSize(c.GetSize()))
		}
	})
}

// CheckpointReleases is a table of the releases that were made from a checkpoint.
func CheckpointReleases(releases []*adminv1.CheckpointRelease) string {
	const header = "ENVIRONMENT RELEASE STARTED AUTHOR RESULT TOOK CREATED UPDATED REPLACED DESTROYED FAILED"
	return table(header, releases, func(r *adminv1.CheckpointRelease) []string {
		row := []string{r.GetEnvironment(), number(r.GetRelease()), localTime(r.GetCreated()), r.GetAuthor(), r.GetResult(), duration(r.GetDuration().AsDuration())}
		for _, what := range []string{"created", "updated", "replaced", "destroyed", "failed"} {
			row = append(row, fmt.Sprint(r.GetCounts()[what]))
		}
		return row
	})
}

// Registry is a table of registered checkpoints.
func Registry(registrations []*adminv1.Registration) string {
	return table("NAME CHECKPOINT REGISTERED BY ENVIRONMENT RELEASE", registrations, func(r *adminv1.Registration) []string {
		return []string{
			fmt.Sprintf("%s@%d", r.GetName(), r.GetVersion()), r.GetCheckpoint(), localTime(r.GetCreated()), r.GetActor(),
			r.GetEnvironment(), number(r.GetRelease()),
		}
	})
}

// Restored describes an environment that was built from a checkpoint.
func Restored(r *adminv1.RestoreCheckpointResponse) string {
	env := r.GetEnvironment()
	return fmt.Sprintf("The environment %q is restored, and halted.\n", env.GetName()) + columns([][]string{
		{"Checkpoint:", r.GetId() + ", of " + localTime(r.GetCreated())},
		{"Release:", number(env.GetProgress().GetRelease())},
		{"Resources:", Counts(env.GetProgress().GetCounts())},
		{"Agents:", shorten(strings.Join(r.GetAgents(), ", "))},
	})
}
