#!/usr/bin/env bash
# A linker that writes an empty file. The web's static library needs none, but sevenz-rust2 asks for a shared library of
# itself, which emcc cannot make.
set -euo pipefail

while [[ $1 != -o ]]; do shift; done
: >"$2"
