export PATH := $(CURDIR)/.tools/bin:$(PATH)

.PHONY: build run run-aws test test-oracle test-cloud lint bench bench-scale bench-cloud faults sabotage generate dist test-dist clean

build:
	go build -o bin/reeve ./cmd/reeve

run: build
	@scripts/tools.sh postgres
	bin/reeve dev examples/hello

run-aws: build
	@scripts/tools.sh postgres aws-providers moto_server
	scripts/run-aws.sh bin/reeve

test-oracle:
	@scripts/tools.sh postgres tofu providers
	REEVE_TEST_RACE=1 go test -race -timeout 30m ./e2e/oracle -full

# The tests build Reeve where there is no network, so this first fetches its modules.
# They take turns by themselves, hence -parallel.
test-cloud: build
	@scripts/tools.sh postgres tofu providers cloud-providers moto_server vault etcd kube-apiserver
	go test -vet=off -tags cloud -count=1 -parallel 100 -timeout 20m ./e2e/cloud

# These start no goroutine, and the race detector would make them ten times slower.
PURE := ./internal/schedule ./internal/language/config ./internal/language/eval ./internal/language/funcs

# lint runs go vet, over tests too. Many tests mostly wait, hence more at a time than there may be cores.
test:
	@scripts/tools.sh postgres tofu providers chromium
	go test -vet=off $(PURE)
	go test -vet=off -race -p $$(($$(getconf _NPROCESSORS_ONLN) + 1)) -timeout 20m $$(go list ./... | grep -vxF "$$(go list $(PURE))")

# golangci-lint caches findings with their paths, and misjudges those of another checkout.
lint:
	@scripts/tools.sh golangci-lint buf
	go vet -tags cloud ./...
	GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/lint-cache" golangci-lint run ./...
	scripts/promises.sh check

bench: build
	@scripts/tools.sh postgres tofu providers ansible-playbook
	go run ./bench -reeve bin/reeve -tofu .tools/bin/tofu -providers .tools/providers -work .tools $(BENCH)
ifndef BENCH
	go run ./bench/failover -reeve bin/reeve -work .tools
	go test ./internal/handler/provider -run '^$$' -bench Memory -benchtime 1x
endif

bench-scale: build
	@scripts/tools.sh postgres
	go run ./bench/scale -reeve bin/reeve -work .tools $(BENCH)

bench-cloud: build
	@scripts/tools.sh postgres tofu providers aws-providers moto_server
	go test -vet=off -tags cloud -timeout 60m ./e2e/cloud -run '^$$' -bench OneChange -benchtime 1x $(BENCH)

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
