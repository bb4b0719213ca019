#!/usr/bin/env bash
# Builds the package into dist/, and packs it as riverrank-VERSION.tgz. It installs what it needs.
# With `--light FILE` it also writes the build that the page starts on, which has only cards, ranges and equity.
set -euo pipefail
cd "$(dirname "$0")"
toolchain=$(../../.ci/toolchain)
export PATH=$toolchain/bin:$PATH
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund

# Messages from panics would otherwise carry this machine's paths.
cargo_home=${CARGO_HOME:-$HOME/.cargo}
flags="['--remap-path-prefix=$cargo_home=cargo', '--remap-path-prefix=$(cd ../.. && pwd)=riverrank']"

# Builds target/NAME.wasm with these options for cargo. Shrinking it takes a while, so that is done only if it has changed.
build() {
    local built=target/wasm32-unknown-unknown/release/examples/module.wasm name=target/$1
    shift
    cargo rustc --locked --release --example module --target-dir target "$@" \
        --config "target.wasm32-unknown-unknown.rustflags=$flags" -- -C opt-level=3
    cmp -s "$built" "$name.unshrunk" && return
    # Its inlining makes exact equities up to twice as slow.
    npx wasm-opt -Os --skip-pass=inlining-optimizing "$built" --output "$name.wasm" \
        --enable-{simd,bulk-memory,sign-ext,nontrapping-float-to-int,mutable-globals,multivalue,reference-types}
    cp "$built" "$name.unshrunk"
}

build full
# Chromium starts no module of over 8 MiB on a page's main thread.
if (($(wc -c < target/full.wasm) > 8 << 20)); then
    echo "riverrank.wasm is over 8 MiB" >&2
    exit 1
fi
if [[ ${1:-} == --light ]]; then
    build light --no-default-features
    cp target/light.wasm "$2"
fi

rm -rf dist
npx tsc
cp target/full.wasm dist/riverrank.wasm
cp ../../LICENSE-* dist
npm pack --silent
