#!/usr/bin/env bash
# bench.sh web|arm: builds what that part of `breadbin-lab bench` runs, in build/bench.
set -euo pipefail
# shellcheck source=platforms/tools.sh
source platforms/tools.sh

case $1 in
web)
    describe web
    scripts/need.sh node
    platforms/build.sh web build/bench
    link_for_web "build/bench/$core" build/bench/driver.js -sNODERAWFS
    ;;
arm)
    for processor in aarch64 armv7; do
        folder=$PWD/build/bench/$processor
        platforms/build.sh "linux-$processor" "$folder/core"
        driver_under_qemu "linux-$processor" "$folder/driver"
        # x64 is partly C++.
        scripts/need.sh "$libraries/libstdc++.so.6"
        major=$("${qemu[0]}" --version | grep -oPm1 'version \K[0-9]+')
        cc -O2 -shared -fPIC -DQEMU_MAJOR="$major" platforms/counter.c -o "$folder/counter.so"
        command=("${qemu[@]}" -plugin "$folder/counter.so" "$folder/driver")
        printf '#!/usr/bin/env bash\nexec %s "$@"\n' "${command[*]@Q}" >"$folder/driver.sh"
        chmod +x "$folder/driver.sh"
    done
    ;;
esac
