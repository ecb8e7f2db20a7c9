# The pinned clients that the end-to-end tests drive.
CLIENTS := tools/clients/node_modules/.package-lock.json

.PHONY: build test race lint docs bench dist

build:
	go build -o bin/onscope ./cmd/onscope

# Each package runs its own clients, so the packages take turns.
test: build $(CLIENTS)
	ONSCOPE_TEST_BINARY=$(CURDIR)/bin/onscope go test -p 2 -timeout 40m ./...

$(CLIENTS): tools/clients/package.json tools/clients/package-lock.json
	npm ci --prefix tools/clients --no-audit --no-fund --ignore-scripts
	node tools/clients/node_modules/@anthropic-ai/claude-code/install.cjs
	touch $@
