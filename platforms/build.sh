#!/usr/bin/env bash
# build.sh PLATFORM FOLDER: builds the core, and leaves it in the folder under its libretro name.
# linux-x86_64 also gets the command line.
set -euo pipefail
# shellcheck source=platforms/tools.sh
source platforms/tools.sh

describe "$1"
need_rust
mkdir -p "$2"

case $1 in
linux-x86_64)
    need_zig
    cargo_for "$target.$OLDEST_GLIBC" zigbuild --package breadbin --package breadbin-cli
    cp "$output/breadbin-cli" "$2"
    built=libbreadbin.so
    ;;
linux-*)
    need_zig
    cargo_for "$target.$OLDEST_GLIBC" zigbuild
    built=libbreadbin.so
    ;;
windows-*)
    scripts/need.sh x86_64-w64-mingw32-gcc
    cargo_for "$target" build
    built=breadbin.dll
    ;;
web)
    export CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_LINKER=$PWD/platforms/empty_link.sh
    export CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS=-Ctarget-feature=+simd128
    # RetroArch's web player is linked without exceptions, which the ready-built standard library needs.
    cargo_with_own_std "$target" rustc --lib --crate-type staticlib --config "profile.release.panic='abort'"
    built=libbreadbin.a
    ;;
esac
cp "$output/$built" "$2/$core"

if [[ $1 == linux-* ]]; then
    newest=$(readelf --version-info "$2"/* | grep -oP 'GLIBC_\K[0-9.]+' | sort --version-sort | tail -n 1)
    printf '%s\n' "$newest" "$OLDEST_GLIBC" | sort --version-sort --check=quiet ||
        { echo "What is in $2 needs glibc $newest." >&2 && exit 1; }
fi
