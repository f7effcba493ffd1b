#!/usr/bin/env bash
# Holds the source to what baseline/ says that a release has offered.
#
#   scripts/promises.sh check    fails on a breaking change, or on generated code that is out of date
#   scripts/promises.sh record   makes today's offer the baseline; do that for each release
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C

# The generated messages are covered by their .proto files.
go_api() { go run ./scripts/goapi ./actors/... ./facade/client; }

check() {
	local generated offered lost
	generated=$(mktemp -d)
	trap "rm -rf '$generated'" EXIT
	(cd facade/proto && buf generate --output "$generated")
	if ! diff -ru --exclude='*.proto' "$generated/reeve" facade/proto/reeve >&2; then
		echo "The generated code is not that of the .proto files; run make generate." >&2
		exit 1
	fi
	buf breaking facade/proto --against baseline/proto.binpb
	offered=$(go_api)
	if lost=$(comm -23 baseline/go.txt - <<<"$offered") && [ -n "$lost" ]; then
		printf 'Programs may use these, which were changed or removed:\n%s\n' "$lost" >&2
		exit 1
	fi
}

case "${1:-}" in
check) check ;;
record)
	buf build facade/proto --exclude-source-info -o baseline/proto.binpb
	go_api >baseline/go.txt
	go test ./internal/cli -run TestReleasedCommandsAndFlagsStay -record
	scripts/tools.sh postgres
	go test ./e2e -run TestStored -record # adds a folder to baseline/stored
	;;
*) echo "usage: scripts/promises.sh check|record" >&2 && exit 2 ;;
esac
