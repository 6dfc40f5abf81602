#!/usr/bin/env bash
# Runs every check and test, after installing what this machine lacks.
# With --all, each test of a kit runs in every engine.
set -euo pipefail
case ${*:-} in
'') limit=22m ;;
--all) limit=3h && export HIVEPREP_ALL=true ;;
*) echo "Usage: $0 [--all]" >&2 && exit 2 ;;
esac
cd "$(dirname "$0")"
source tools/install.sh

# A fixed seed makes property tests repeatable. Set RAPID_SEED=0 for a random one.
export RAPID_SEED=${RAPID_SEED:-1} RAPID_NOFAILFILE=true
wasm=(env GOOS=js GOARCH=wasm)

step() {
  printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
  "$@"
}

# Only the verdicts, with skipped tests and their reasons among them.
go_test() {
  go test -v -timeout "$limit" "$@" | grep --line-buffered -vE '^ *(=== |--- PASS)|\[rapid\] OK|^PASS$|no test files'
}

lint() {
  go build -C tools/lint -o "$cache/golangci-lint" github.com/golangci/golangci-lint/v2/cmd/golangci-lint
  go vet ./...
  "${wasm[@]}" go vet ./...
  "$cache/golangci-lint" run
  "${wasm[@]}" "$cache/golangci-lint" run
  for config in tools/tsconfig.*.json; do tools/node_modules/.bin/tsc --checkJs -p "$config"; done
}

core_as_wasm() {
  go build -o "$cache/runwasm" ./internal/runwasm
  RAPID_CHECKS=20 GOOS=js GOARCH=wasm go_test -exec "$cache/runwasm" ./core/...
}

core_raced() {
  RAPID_CHECKS=15 go_test -tags checked -race ./core/job -run 'Workers|Helpers'
}

step lint
step go_test -tags checked ./...
step core_raced
step core_as_wasm
printf '\nAll passed in %d s.\n' "$SECONDS"
