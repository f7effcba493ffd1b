#!/usr/bin/env bash
# Installs Reeve in each way that docs/guides/install.md offers, and deploys an example with it:
# away from the checkout, in an empty home folder, as a user who is not root.
set -euo pipefail
cd "$(dirname "$0")/.."
source=$PWD arch=$(go env GOARCH)
scripts/dist.sh "linux/$arch"
(cd dist && sha256sum --check --quiet SHA256SUMS)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
postgres=$(dirname "$(readlink -f "$(command -v postgres)")")
unprivileged=()
[ "$(id -u)" != 0 ] || unprivileged=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)

# try NAME PROGRAM EXAMPLES
try() {
	local home="$work/home-$1"
	mkdir -m 777 "$home"
	(cd "$home" && "${unprivileged[@]}" env -i HOME="$home" PATH="$(dirname "$2"):$postgres:/usr/bin:/bin" bash -euc '
		reeve version
		reeve dev --listen 127.0.0.1:0 --admin-listen 127.0.0.1:0 >dev.log 2>&1 &
		trap "kill $!; wait" EXIT
		for _ in $(seq 300); do reeve status >/dev/null 2>&1 && break; sleep 0.2; done
		reeve apply "$1/hello" --yes --var greeting=Installed >apply.log 2>&1 || { cat dev.log apply.log; exit 1; }
		grep -qx "Installed, Ada!" .cache/reeve-hello/ada.txt' - "$3")
	echo "ok: $1"
}

mkdir "$work/archive"
tar -C "$work/archive" --strip-components=1 -xf dist/*"_linux_$arch.tar.gz"
try archive "$work/archive/reeve" "$work/archive/examples"

dpkg-deb --extract dist/*"_$arch.deb" "$work/deb"
try deb "$work/deb/usr/bin/reeve" "$work/deb/usr/share/doc/reeve/examples"

# The package's scripts run against stand-ins, so that they change nothing on this machine.
dpkg-deb --control dist/*"_$arch.deb" "$work/control"
mkdir "$work/stand-ins"
for program in systemctl useradd; do
	printf '#!/bin/sh\necho "%s $*"\n' "$program" >"$work/stand-ins/$program"
	chmod +x "$work/stand-ins/$program"
done
# calls SCRIPT ACTION
calls() { PATH="$work/stand-ins:$PATH" "$work/control/$1" "$2"; }
removal=$(calls prerm remove && calls postrm remove && calls postrm purge)
upgrade=$(calls prerm upgrade && calls postrm upgrade && calls postinst configure)
[[ $removal == *"systemctl disable"*reeve-controller*reeve-agent* ]] || { echo "a removal leaves the units enabled: $removal" >&2; exit 1; }
[[ $upgrade != *@(disable|enable|" start")* ]] || { echo "an upgrade changes which units run: $upgrade" >&2; exit 1; }
echo "ok: the package's scripts"

git clone --quiet "file://$source" "$work/clone"
(cd "$work/clone" && GOBIN="$work/go" go install ./cmd/reeve)
mv "$work/clone/examples" "$work/examples"
rm -rf "$work/clone"
try go-install "$work/go/reeve" "$work/examples"
