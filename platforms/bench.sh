#!/usr/bin/env bash
# bench.sh DRIVER.js: builds what `breadbin-lab bench web` runs under Node.
set -euo pipefail
# shellcheck source=platforms/tools.sh
source platforms/tools.sh

describe web
scripts/need.sh node
platforms/build.sh web "$(dirname "$1")"
link_for_web "$(dirname "$1")/$core" "$1" -sNODERAWFS
