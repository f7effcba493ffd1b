#!/usr/bin/env bash
# Installs the programs that Reeve is run, tested and linted with into .tools/.
#
#   scripts/tools.sh postgres|tofu|terragrunt|providers|ansible-playbook|chromium|systemd|golangci-lint|buf|opa|conftest|gitea ...
#   scripts/tools.sh aws-providers|cloud-providers|moto_server|vault|kube-apiserver|etcd|sshd ...
#
# Programs end up in .tools/bin and providers in .tools/providers, laid out as a
# filesystem mirror that both Reeve and OpenTofu read. They come from conda-forge
# where micromamba exists, and otherwise from the system's package manager, the
# Go toolchain and OpenTofu's own installer of providers. Chromium and systemd are always the system's.
#
# Gitea needs micromamba. The second line is for the cloud tests and examples/aws, and needs micromamba. Its
# providers are large, so they have a mirror of their own, .tools/cloud-providers.
set -euo pipefail

tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
tofu_version=1.11.5
terragrunt_version=1.0.6
ansible_version=2.20
lint_version=2.12.2
buf_version=1.66.0
opa_version=1.17.0
conftest_version=0.68.0
gitea_version=1.25.5
providers=(
	hashicorp/local=2.9.0 hashicorp/null=3.3.0 hashicorp/random=3.9.0 hashicorp/time=0.14.0 hashicorp/tls=4.3.0
	cyrilgdn/postgresql=1.26.0 mastercard/restapi=3.0.0
)
aws_providers=(aws=6.46.0 archive=2.8.0)
# The tests upgrade from one version of Vault's provider to the other.
cloud_providers=(vault=5.8.0 vault=5.9.0 kubernetes=3.1.0 helm=3.1.2 external=2.4.0)
moto_version=5.1.22
vault_version=1.21.4
kubernetes_version=1.34.3
etcd_version=3.4.16
openssh_version=10.5p1

have() { command -v "$1" >/dev/null 2>&1; }
die() { echo "tools.sh: $*" >&2; exit 1; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# conda NAME PACKAGE... makes one prefix for each tool, so that none constrains another.
conda() {
	local prefix="$tools/conda/$1"
	shift
	have micromamba || die "$1 comes from conda-forge: install micromamba (https://mamba.readthedocs.io), and run this again"
	rm -rf "$prefix"
	micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
}

# system_postgres prints the folder of an installed PostgreSQL server, version 15 or later.
system_postgres() {
	local program major
	for program in "$(command -v postgres || true)" /usr/lib/postgresql/*/bin/postgres /usr/pgsql-*/bin/postgres \
		/usr/libexec/postgresql*/postgres /opt/homebrew/opt/postgresql*/bin/postgres /usr/local/opt/postgresql*/bin/postgres; do
		[ -x "$program" ] && [ -x "${program%/*}/initdb" ] || continue
		major=$("$program" --version | sed -E 's/^[^0-9]*([0-9]+).*/\1/')
		if [ "$major" -ge 15 ]; then
			echo "${program%/*}"
			return
		fi
	done
	return 1
}

install_postgres() {
	local dir
	if dir=$(system_postgres); then
		:
	elif have micromamba; then
		conda postgres 'postgresql>=15'
		dir="$tools/conda/postgres/bin"
	else
		if have apt-get; then
			as_root apt-get update -q >&2
			as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy postgresql >&2
		elif have dnf; then as_root dnf install -y postgresql-server >&2
		elif have apk; then as_root apk add postgresql >&2
		elif have pacman; then as_root pacman -S --noconfirm postgresql >&2
		elif have brew; then brew install postgresql@17 >&2
		fi
		dir=$(system_postgres) || die "install PostgreSQL 15 or later, or micromamba, and run this again"
	fi
	ln -sf "$dir/initdb" "$dir/postgres" "$tools/bin/"
}

install_tofu() {
	if have micromamba; then
		conda tofu "opentofu=$tofu_version"
		ln -sf "$tools/conda/tofu/bin/tofu" "$tools/bin/"
		return
	fi
	if ! have tofu; then
		if have brew; then brew install opentofu >&2
		elif have dnf; then as_root dnf install -y opentofu >&2
		elif have apk; then as_root apk add opentofu >&2
		elif have pacman; then as_root pacman -S --noconfirm opentofu >&2
		elif have snap; then as_root snap install --classic opentofu >&2
		fi
	fi
	have tofu || die "install OpenTofu (https://opentofu.org/docs/intro/install/) or micromamba, and run this again"
	ln -sf "$(command -v tofu)" "$tools/bin/"
}

install_terragrunt() {
	if have micromamba; then
		# The package depends on Terraform, but the tests run it with tofu.
		conda terragrunt --no-deps "terragrunt=$terragrunt_version"
		ln -sf "$tools/conda/terragrunt/bin/terragrunt" "$tools/bin/"
		return
	fi
	have terragrunt || die "install Terragrunt 1.0 or later (https://terragrunt.com) or micromamba, and run this again"
	ln -sf "$(command -v terragrunt)" "$tools/bin/"
}

# Only the benchmark runs Ansible. Without micromamba it comes from PyPI.
install_ansible() {
	local prefix="$tools/conda/ansible"
	if have micromamba; then
		conda ansible "ansible-core=$ansible_version"
	else
		prefix="$tools/ansible"
		{ python3 -m venv --clear "$prefix" && "$prefix/bin/pip" install --quiet "ansible-core==$ansible_version.*"; } >&2 ||
			die "install Python 3.12 or later with its venv module, or micromamba, and run this again"
	fi
	ln -sf "$prefix/bin/ansible-playbook" "$tools/bin/"
}

install_providers() {
	local stage="$tools/providers.new" provider source from
	rm -rf "$stage" "$tools/providers.old"
	mkdir -p "$stage/module"
	if have micromamba; then
		conda providers "${providers[@]/#*\//terraform-provider-}"
	else
		need tofu
		{
			printf 'terraform {\n  required_providers {\n'
			for provider in "${providers[@]}"; do
				source=${provider%=*}
				echo "    ${source#*/} = { source = \"$source\", version = \"${provider#*=}\" }"
			done
			printf '  }\n}\n'
		} >"$stage/module/main.tf"
		"$tools/bin/tofu" -chdir="$stage/module" init -input=false >&2
	fi
	for provider in "${providers[@]}"; do
		source=${provider%=*}
		from="$stage/module/.terraform/providers/registry.opentofu.org/$source"
		if have micromamba; then
			# conda-forge files every provider under hashicorp, whoever publishes it.
			from="$tools/conda/providers/plugins/registry.terraform.io/hashicorp/${source#*/}"
		fi
		mkdir -p "$stage/registry.opentofu.org/${source%/*}"
		# OpenTofu follows no symlink in a mirror.
		cp -RL "$from" "$stage/registry.opentofu.org/$source"
	done
	rm -rf "$stage/module"
	[ ! -d "$tools/providers" ] || mv "$tools/providers" "$tools/providers.old"
	mv "$stage" "$tools/providers"
	rm -rf "$tools/providers.old"
	echo "${providers[*]}" >"$tools/providers.list"
}

# add_cloud_providers NAME=VERSION... adds to the cloud mirror those that it lacks.
add_cloud_providers() {
	local provider name version into
	for provider in "$@"; do
		name=${provider%=*} version=${provider#*=}
		into="$tools/cloud-providers/registry.opentofu.org/hashicorp/$name"
		[ ! -d "$into/$version" ] || continue
		echo "Setting up the $name provider $version in .tools/" >&2
		conda cloud-provider "terraform-provider-$provider"
		mkdir -p "$into"
		rm -rf "$tools/cloud-provider.new"
		cp -RL "$tools/conda/cloud-provider/plugins/registry.terraform.io/hashicorp/$name/$version" "$tools/cloud-provider.new"
		mv "$tools/cloud-provider.new" "$into/$version"
		rm -rf "$tools/conda/cloud-provider"
	done
}

# install_server PROGRAM PACKAGE...
install_server() {
	conda "$@"
	ln -sf "$tools/conda/$1/bin/$1" "$tools/bin/"
}

# system_chromium prints the path of an installed Chromium or Chrome.
system_chromium() {
	local name
	for name in chromium chromium-browser google-chrome google-chrome-stable \
		"/Applications/Chromium.app/Contents/MacOS/Chromium" "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
		command -v "$name" && return
	done
	return 1
}

install_chromium() {
	if have apt-get; then
		as_root apt-get update -q >&2
		as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends chromium >&2
	elif have dnf; then as_root dnf install -y chromium >&2
	elif have apk; then as_root apk add chromium >&2
	elif have pacman; then as_root pacman -S --noconfirm chromium >&2
	elif have brew; then brew install --cask google-chrome >&2
	fi
	system_chromium >/dev/null || die "install Chromium or Chrome, and run this again"
}

# The tests start systemd in namespaces of their own. It need not be the machine's init, and this does not make it so.
have_systemd() { [ -x /lib/systemd/systemd ] && [ -x /usr/sbin/update-rc.d ]; }

install_systemd() {
	have apt-get || die "the tests of host_service need the systemd and init-system-helpers packages of a Debian-like system"
	as_root apt-get update -q >&2
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends systemd init-system-helpers >&2
}

# install_go_program NAME VERSION PACKAGE
install_go_program() {
	if have micromamba; then
		conda "$1" "$1=$2"
		ln -sf "$tools/conda/$1/bin/$1" "$tools/bin/"
	else
		GOBIN="$tools/bin" go install "$3@v$2"
	fi
}

need() {
	if [ "$1" = providers ]; then
		[ "$(cat "$tools/providers.list" 2>/dev/null)" != "${providers[*]}" ] || return 0
	elif [ "$1" = aws-providers ]; then
		add_cloud_providers "${aws_providers[@]}"
		return 0
	elif [ "$1" = cloud-providers ]; then
		add_cloud_providers "${aws_providers[@]}" "${cloud_providers[@]}"
		return 0
	elif [ "$1" = chromium ]; then
		system_chromium >/dev/null || install_chromium
		return 0
	elif [ "$1" = systemd ]; then
		[ "$(uname -s)" != Linux ] || have_systemd || install_systemd
		return 0
	elif [ -x "$tools/bin/$1" ]; then
		return 0
	fi
	echo "Setting up $1 in .tools/" >&2
	case "$1" in
	postgres) install_postgres ;;
	tofu) install_tofu ;;
	terragrunt) install_terragrunt ;;
	ansible-playbook) install_ansible ;;
	providers) install_providers ;;
	golangci-lint) install_go_program golangci-lint "$lint_version" github.com/golangci/golangci-lint/v2/cmd/golangci-lint ;;
	buf) install_go_program buf "$buf_version" github.com/bufbuild/buf/cmd/buf ;;
	opa) install_go_program opa "$opa_version" github.com/open-policy-agent/opa ;;
	conftest) install_go_program conftest "$conftest_version" github.com/open-policy-agent/conftest ;;
	gitea) install_server gitea "gitea=$gitea_version" ;;
	moto_server) install_server moto_server "moto=$moto_version" flask flask-cors ;;
	vault) install_server vault "vault=$vault_version" ;;
	kube-apiserver) install_server kube-apiserver "kubernetes-server=$kubernetes_version" ;;
	etcd) install_server etcd "etcd=$etcd_version" ;;
	sshd) install_server sshd "openssh=$openssh_version" ;;
	*) die "no such tool: $1" ;;
	esac
}

mkdir -p "$tools/bin"
for tool in "$@"; do
	need "$tool"
done
