#!/usr/bin/env bash
# Builds the package into dist/, and packs it as riverrank-VERSION.tgz. It installs what it needs.
set -euo pipefail
cd "$(dirname "$0")"
toolchain=$(../../.ci/toolchain)
export PATH=$toolchain/bin:$PATH
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund

# Messages from panics would otherwise carry this machine's paths.
cargo_home=${CARGO_HOME:-$HOME/.cargo}
flags="['--remap-path-prefix=$cargo_home=cargo', '--remap-path-prefix=$(cd ../.. && pwd)=riverrank']"
cargo build --locked --release --target-dir target --config "target.wasm32-unknown-unknown.rustflags=$flags"

rm -rf dist
npx tsc
install -m 644 target/wasm32-unknown-unknown/release/riverrank_js.wasm dist/riverrank.wasm
cp ../../LICENSE-* dist
npm pack --silent
