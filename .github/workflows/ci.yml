name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    # Later images of Ubuntu refuse the user namespace that bubblewrap needs.
    runs-on: ubuntu-22.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      # The old gits that the tests run on come from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  # The other tests need Linux: bubblewrap, tmux and the Linux builds of the clients.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go test ./internal/check/... ./internal/policy/... ./internal/read/... ./internal/text/...
      - run: go run ./cmd/onscope demo
