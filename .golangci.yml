version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocyclo
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    errcheck:
      exclude-functions:
        - (*strings.Builder).WriteString
    gocyclo:
      min-complexity: 15
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    rules:
      # A translation and a test's sample are searched for as a whole, so each stays on one line.
      - path: (/texts|_test)\.go$
        linters: [lll]
      - source: \p{Han}
        linters: [lll]
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
