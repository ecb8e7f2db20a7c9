name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # A release takes the latest patch of Go, with its security fixes.
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache: false
      - uses: mlugg/setup-zig@v2
        with:
          version: 0.15.2
      - name: Build for every platform
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: go run ./tools/dist -tag "$TAG"
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/
          if-no-files-found: error

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux_amd64 }
          - { runner: ubuntu-24.04-arm, platform: linux_arm64 }
          - { runner: macos-15, platform: darwin_arm64 }
          - { runner: macos-15-intel, platform: darwin_amd64 }
          - { runner: windows-2025, platform: windows_amd64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
      - name: Run the demo from the archive
        env:
          PLATFORM: ${{ matrix.platform }}
        run: |
          if [ "$RUNNER_OS" = Windows ]; then unzip -q ./*_"$PLATFORM".zip; else tar -xzf ./*_"$PLATFORM".tar.gz; fi
          ./*_"$PLATFORM"/onscope* demo

  draft:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes onscope_* SHA256SUMS
