version: "2"
linters:
  default: standard
  enable: [errorlint, lll, misspell, unconvert, wastedassign]
  settings:
    lll: {line-length: 120, tab-width: 2}
  exclusions:
    # Printing to a terminal, and closing what was only read, have no failure worth handling.
    presets: [std-error-handling]
    rules:
      # A struct's tag cannot be broken.
      - {linters: [lll], source: 'help:"'}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
