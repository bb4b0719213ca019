#!/usr/bin/env bash
# Builds the page into dist/. It installs what it needs.
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p generated
../bindings/js/build.sh --light "$PWD/generated/light.wasm" > /dev/null
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
npx vite build
