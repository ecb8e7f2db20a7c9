# The pinned clients that the end-to-end tests drive.
CLIENTS := tools/clients/node_modules/.package-lock.json
LINTER_VERSION := v2.15.0
LINTER := bin/golangci-lint-$(LINTER_VERSION)
GO_TEST := ONSCOPE_TEST_BINARY=$(CURDIR)/bin/onscope go test -p 2 -timeout 40m

.PHONY: build test race lint fuzz docs bench dist dist-run

build:
	go build -o bin/onscope ./cmd/onscope

test: build $(CLIENTS)
	$(GO_TEST) ./...

# The packages that only drive a built binary and real clients gain nothing from the detector.
race: build $(CLIENTS)
	$(GO_TEST) -race $$(go list ./internal/... | grep -Ev '/proof/doctor$$')

lint: $(LINTER)
	go vet ./...
	$(LINTER) run

# make test runs the seeds of each fuzz test. This searches further.
FUZZ_TIME ?= 20s
fuzz:
	git grep '^func Fuzz' -- '*_test.go' | sed -E 's|^(.*)/[^/]*:func (Fuzz[A-Za-z]*).*|\1 \2|' | while read -r package name; do \
		go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZ_TIME) "./$$package" || exit; done

docs:
	go test ./test/project -run TestRulesPage -update

bench: build
	tools/bench/run bin/onscope $(PARTS)

# Every platform but this one needs zig.
PLATFORM ?= all
dist:
	go run ./tools/dist -o dist -for $(PLATFORM)

# Runs the archives of make dist that Linux can run: arm64 under qemu-user, and Windows under wine.
dist-run:
	tools/dist/run-emulated dist

# OpenCode is pinned by its packages for Linux, which hold the binary and declare no command.
$(CLIENTS): tools/clients/package.json tools/clients/package-lock.json
	npm ci --prefix tools/clients --no-audit --no-fund --ignore-scripts
	node tools/clients/node_modules/@anthropic-ai/claude-code/install.cjs
	ln -s ../opencode-linux-$$(node -p process.arch)/bin/opencode tools/clients/node_modules/.bin/opencode
	touch $@

$(LINTER):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
	mv bin/golangci-lint $@
