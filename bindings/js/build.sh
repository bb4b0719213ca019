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
# Chromium starts no module of over 8 MiB on a page's main thread.
npx wasm-opt -O1 target/wasm32-unknown-unknown/release/riverrank_js.wasm --output dist/riverrank.wasm \
    --enable-{simd,bulk-memory,sign-ext,nontrapping-float-to-int,mutable-globals,multivalue,reference-types}
if (($(wc -c < dist/riverrank.wasm) > 8 << 20)); then
    echo "riverrank.wasm is over 8 MiB" >&2
    exit 1
fi
cp ../../LICENSE-* dist
npm pack --silent
