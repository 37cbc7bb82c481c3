# Programs that .ci/install takes from conda-forge come before the system's.
export PATH := $(CURDIR)/.cache/control-plane/bin:$(CURDIR)/.cache/golangci-lint/bin:$(PATH)

TOOL := go tool -modfile=.ci/tools/go.mod
TEMPL := $(TOOL) templ
SQLC := CGO_ENABLED=0 $(TOOL) sqlc
SQLC_CONFIG := internal/store/sqlc.yaml

.PHONY: help build demo lab test lint generate check-generated

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-16s %s\n", $$1, $$2 }' Makefile

build: ## Build bin/noderoll
	@echo "Building bin/noderoll. The first build takes a few minutes."
	@go build -o bin/noderoll ./cmd/noderoll

demo: ## Try noderoll on a modelled fleet; needs no AWS account or cluster
	@.ci/install postgres
	@$(MAKE) --no-print-directory build
	@bin/noderoll demo

lab: ## Run noderoll against a local Kubernetes control plane and a model of AWS
	@.ci/install postgres control-plane
	@echo "Building the lab. The first build takes a few minutes."
	@go build -o bin/lab ./e2e/cmd/lab
	@.ci/isolated bin/lab

test: ## Install what the tests need and run them; ARGS='-run X ./web' picks some
	@.ci/test $(ARGS)

lint: ## Run go vet and golangci-lint on all code
	@.ci/install golangci-lint
	go vet ./...
	env golangci-lint run --allow-serial-runners ./...

generate: ## Regenerate the pages (templ) and the queries (sqlc)
	$(TEMPL) generate -path web
	$(SQLC) generate -f $(SQLC_CONFIG)

check-generated: ## Fail if `make generate` would change anything
	$(TEMPL) generate -path web -check
	$(SQLC) diff -f $(SQLC_CONFIG)
