#!/usr/bin/env bash
# compare.sh REFERENCE PLATFORM FOLDER: plays the showcase and the stored states on that platform's core in the folder.
# Its states, pictures and saves must equal those of the reference, a core for this machine.
set -euo pipefail
# shellcheck source=platforms/tools.sh
source platforms/tools.sh

describe "$2"
reference=$(realpath "$1")
work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
cp "$3/$core" "$work"

scripts/need.sh cc unzip
mkdir "$work/scenes"
cp showcase/showcase.d64 "$work/scenes"
# The driver never warps, so the shooter starts after about 2,200 frames.
scenes=(scenes/showcase.d64 - - 3000 scenes/showcase.d64 - breadbin_turbo=4x 3000)
for archive in tests/core/stored/*/*.zip; do
    name=$(basename "$archive" .zip) option=-
    [[ $name != reu* && $name != georam* ]] || option=breadbin_expansion=$name
    folder=scenes/$(basename "$(dirname "$archive")")-$name
    unzip -q "$archive" game.zip state -d "$work/$folder"
    scenes+=("$folder/game.zip" "$folder/state" "$option" 30)
done

# digest NAME CORE DRIVER...: leaves NAME/digest and NAME/saves.
digest() (
    cd "$work"
    mkdir "$1" saves
    "${@:3}" "$2" digest "${scenes[@]}" | stdbuf -oL tr -d '\r' >"$1/digest"
    mv saves "$1"
)

# agrees NAME [PART]
agrees() {
    diff --recursive "$work/reference${2:-}" "$work/$1${2:-}"
    echo "$1 agrees with this machine in $(wc -l <"$work/$1/digest") scenes"
}

in_chromium() {
    local list flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --enable-features=WebAssemblyUnlimitedSyncCompilation)
    ((EUID != 0)) || flags+=(--no-sandbox)
    list=$(printf '"%s",' "$@")
    cat >page.html <<END
<pre></pre>
<script>
const say = line => document.querySelector("pre").append("\nsays ", line, "\n");
onerror = say;
var Module = {arguments: [$list], print: say, printErr: say, preRun: [() => FS.mkdir("saves")]};
</script>
<script src=browser.js></script>
END
    chromium "${flags[@]}" --user-data-dir="$work/profile" --dump-dom "file://$work/page.html" 2>/dev/null |
        sed -n 's/^says //p'
}

cc -O2 -pthread platforms/driver.c -o "$work/native" -ldl
digest reference "$reference" ./native

case $2 in
linux-x86_64)
    digest "$2" "./$core" ./native
    agrees "$2"
    ;;
linux-*)
    driver_under_qemu "$2" "$work/driver"
    digest "$2" "./$core" "${qemu[@]}" ./driver
    agrees "$2"
    ;;
windows-*)
    scripts/need.sh x86_64-w64-mingw32-gcc wine
    x86_64-w64-mingw32-gcc -O2 platforms/driver.c -o "$work/driver.exe"
    x86_64-w64-mingw32-gcc -O2 -shared platforms/process_prng.c -o "$work/bcryptprimitives.dll"
    export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
    digest "$2" "./$core" wine driver.exe
    agrees "$2"
    ;;
web)
    scripts/need.sh node chromium
    link_for_web "$work/$core" "$work/node.js" -sNODERAWFS
    digest Node - node node.js
    agrees Node
    link_for_web "$work/$core" "$work/browser.js" -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0 --embed-file "$work/scenes@scenes"
    digest Chromium - in_chromium
    agrees Chromium /digest
    ;;
esac
