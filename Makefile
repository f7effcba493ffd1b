export PATH := $(CURDIR)/.tools/bin:$(PATH)

.PHONY: build run run-aws test test-oracle test-race test-cloud lint bench bench-scale bench-cloud faults sabotage generate dist test-dist clean

build:
	go build -o bin/reeve ./cmd/reeve

run: build
	@scripts/tools.sh postgres
	bin/reeve dev examples/hello

run-aws: build
	@scripts/tools.sh postgres aws-providers moto_server
	scripts/run-aws.sh bin/reeve

# only lists the packages that are in some trees and not in some others.
only = $$(go list -e $(1) | grep -vxF "$$(go list $(2))")

# make lint runs go vet, over tests too. The end-to-end tests mostly wait, so they start first,
# and more packages run at a time than there are cores. GOGC trades memory for time, in the linker too.
GO_TEST = GOGC=400 go test -vet=off -timeout 20m -p $$(($$(getconf _NPROCESSORS_ONLN) + 2))

# The race detector makes tests several times slower. So it is off for the trees that only compute, and for those
# that run other programs at length. It is also off where there is no C compiler, which it needs.
UNRACED = ./bench/... ./e2e/... ./scripts/... ./internal/cli ./internal/format/... ./internal/language/... ./internal/schedule/...
RACED_WITHIN = ./e2e/relations ./e2e/internal/... ./internal/language/guard
RACE = $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

test:
	@scripts/tools.sh postgres tofu providers gitea chromium systemd vault opa
	$(GO_TEST) $(call only,./e2e/... $(UNRACED),./e2e/oracle/... $(RACED_WITHIN))
	$(GO_TEST) $(RACE) $(RACED_WITHIN) $(call only,./...,$(UNRACED))

test-oracle:
	@scripts/tools.sh postgres tofu providers terragrunt conftest
	$(GO_TEST) ./e2e/oracle/...

# These end-to-end tests stop, kill and restart processes, which then have the detector too.
RACED_E2E = Cancel|Down|Fleet|Kill|Restart|Revok|Standby|Stop
# These scripts of the command line stream, wait or take signals.
RACED_SCRIPTS = TestScripts/^(agents|dev|follow|live|proposals|server|terminal)$$

test-race:
	@scripts/tools.sh postgres tofu providers opa gitea systemd
	$(GO_TEST) -race ./e2e ./internal/cli -run '$(RACED_E2E)|$(RACED_SCRIPTS)'

# The tests build Reeve where there is no network, so this first fetches its modules.
# They limit how many of them run at a time by themselves, hence -parallel.
test-cloud:
	@scripts/tools.sh postgres tofu providers cloud-providers moto_server vault etcd kube-apiserver sshd gitea opa chromium
	go list -deps ./cmd/reeve >/dev/null
	go test -vet=off -tags cloud -count=1 -parallel 100 -timeout 20m ./e2e/cloud

# golangci-lint caches findings with their paths, and misjudges those of another checkout.
lint:
	@scripts/tools.sh golangci-lint buf
	go vet -tags cloud ./...
	GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/lint-cache" golangci-lint run ./...
	scripts/promises.sh check

bench: build
	@scripts/tools.sh postgres tofu providers ansible-playbook systemd
	go run ./bench -reeve bin/reeve -tofu .tools/bin/tofu -providers .tools/providers -work .tools $(BENCH)
ifndef BENCH
	go run ./bench/failover -reeve bin/reeve -work .tools
	go test ./internal/handler/provider -run '^$$' -bench Memory -benchtime 1x
	$(MAKE) bench-cloud
endif

bench-scale: build
	@scripts/tools.sh postgres
	go run ./bench/scale -reeve bin/reeve -work .tools $(BENCH)

bench-cloud: build
	@scripts/tools.sh postgres tofu providers aws-providers moto_server
	go test -vet=off -tags cloud -timeout 0 ./e2e/cloud -run '^$$' -bench . -benchtime 1x $(BENCH)

FAULTS ?= 1200
SEED ?= 0

faults:
	@scripts/tools.sh postgres
	go test ./e2e/faults -v -count=1 -timeout 0 -run Promises -faults $(FAULTS) -seed $(SEED)

sabotage:
	@scripts/tools.sh postgres
	go test ./e2e/faults -v -count=1 -timeout 0 -run Safeguard -sabotage -seed $(SEED)

generate:
	@scripts/tools.sh buf
	cd facade/proto && buf generate
	go test ./internal/cli ./internal/handler/host -run TestTheReferenceIsCurrent -generate

dist:
	scripts/dist.sh

test-dist:
	@scripts/tools.sh postgres
	scripts/test-dist.sh

clean:
	rm -rf bin dist .tools
