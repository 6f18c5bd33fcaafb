#!/usr/bin/env bash
# Checks what cannot be run here: the release workflow, and the core for every target of libretro's servers and the web.
set -euo pipefail
# shellcheck source=platforms/tools.sh
source platforms/tools.sh

command -v actionlint >/dev/null || from_conda actionlint actionlint
actionlint .github/workflows/release.yml

need_rust
for target in x86_64-pc-windows-gnu aarch64-unknown-linux-gnu {x86_64,aarch64}-apple-darwin aarch64-apple-{ios,tvos} \
    {aarch64,x86_64,i686}-linux-android armv7-linux-androideabi wasm32-unknown-emscripten; do
    cargo_for "$target" check
    echo "The core type-checks for $target"
done
