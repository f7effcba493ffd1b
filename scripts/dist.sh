#!/usr/bin/env bash
# Builds the archives and Debian packages of a release into dist/, with their checksums.
#
#   scripts/dist.sh [OS/ARCH ...]
#
# The version is $VERSION, else the commit's tag, else one made from the commit. The same
# commit and Go toolchain give the same bytes. It needs GNU tar and dpkg-deb.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
for program in tar gzip sha256sum dpkg-deb; do
	command -v "$program" >/dev/null || { echo "dist.sh: $program is needed" >&2; exit 1; }
done

commit=$(git rev-parse HEAD)
SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)
export SOURCE_DATE_EPOCH
version=${VERSION:-$(git describe --tags --exact-match 2>/dev/null ||
	TZ=UTC git log -1 --abbrev=12 --date=format-local:%Y%m%d%H%M%S --format=v0.0.0-%cd-%h)}
[ -z "$(git status --porcelain --untracked-files=no)" ] || version+=+dirty
number=${version#v}

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf dist
mkdir dist

# What every package holds beside the program.
mkdir -p "$stage/manual" "$stage/completions"
git ls-files -z README.md ARCHITECTURE.md docs examples 'facade/proto/*.proto' | tar --null -T - -cf - | tar -C "$stage/manual" -xf -
go build -o "$stage/native" ./cmd/reeve
for shell in bash zsh fish; do
	"$stage/native" completion "$shell" >"$stage/completions/reeve.$shell"
done

# archive PROGRAM OS ARCH
archive() {
	local name="reeve_${number}_$2_$3"
	cp -R "$stage/manual" "$stage/$name"
	cp -R "$stage/completions" "$stage/$name/"
	install -m 755 "$1" "$stage/$name/reeve"
	[ "$2" != linux ] || install -D -m 644 -t "$stage/$name/systemd" packaging/*.service packaging/*.env
	tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -cf - "$name" | gzip -n >"dist/$name.tar.gz"
}

# deb PROGRAM ARCH
deb() {
	# To dpkg, what follows a tilde comes before the version itself, as a pre-release does.
	local root="$stage/deb_$2" ordered=${number//-/\~}
	install -D -m 755 "$1" "$root/usr/bin/reeve"
	install -D -m 644 -t "$root/usr/lib/systemd/system" packaging/*.service
	install -D -m 600 -t "$root/etc/reeve" packaging/*.env
	install -D -m 644 "$stage/completions/reeve.bash" "$root/usr/share/bash-completion/completions/reeve"
	install -D -m 644 "$stage/completions/reeve.zsh" "$root/usr/share/zsh/vendor-completions/_reeve"
	install -D -m 644 "$stage/completions/reeve.fish" "$root/usr/share/fish/vendor_completions.d/reeve.fish"
	mkdir -p "$root/usr/share/doc"
	cp -R "$stage/manual" "$root/usr/share/doc/reeve"
	local size
	size=$(du -sk --apparent-size "$root" | cut -f1)
	install -D -m 755 -t "$root/DEBIAN" packaging/debian/{postinst,prerm,postrm}
	sed "s/@VERSION@/$ordered/; s/@ARCH@/$2/; s/@SIZE@/$size/" packaging/debian/control >"$root/DEBIAN/control"
	(cd "$root" && printf '/%s\n' etc/reeve/*) >"$root/DEBIAN/conffiles"
	dpkg-deb --root-owner-group -Zgzip --build "$root" "dist/reeve_${number}_$2.deb" >/dev/null
}

cli=$(go list -m)/internal/cli
for target in "$@"; do
	os=${target%/*} arch=${target#*/}
	echo "Building $version for $target" >&2
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -buildvcs=false \
		-ldflags "-s -w -X $cli.stampedVersion=$version -X $cli.stampedCommit=$commit" -o "$stage/reeve" ./cmd/reeve
	archive "$stage/reeve" "$os" "$arch"
	[ "$os" != linux ] || deb "$stage/reeve" "$arch"
done
(cd dist && sha256sum -- reeve_* >SHA256SUMS)
ls dist
