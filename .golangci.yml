version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, wastedassign]
  exclusions:
    # Printing to a terminal, and closing what was only read, have no failure worth handling.
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
