#!/usr/bin/env bash
# Makes sure of the named commands and files: installs them on Debian, and says what is missing elsewhere.
set -euo pipefail

packages_for() {
    case $1 in
    cc) echo gcc libc6-dev ;;
    cargo) echo rustup ca-certificates ;;
    ca65) echo cc65 ;;
    Xvfb | xvfb-run) echo xvfb xauth libgl1 libgl1-mesa-dri ;;
    setpriv) echo util-linux ;;
    x86_64-w64-mingw32-gcc) echo gcc-mingw-w64-x86-64-win32 ;;
    qemu-*) echo qemu-user ;;
    /usr/aarch64-linux-gnu/*/libstdc++*) echo libstdc++6-arm64-cross ;;
    /usr/arm-linux-gnueabihf/*/libstdc++*) echo libstdc++6-armhf-cross ;;
    /usr/aarch64-linux-gnu/*) echo libc6-arm64-cross ;;
    /usr/arm-linux-gnueabihf/*) echo libc6-armhf-cross ;;
    /usr/i686-linux-gnu/*) echo libc6-i386-cross ;;
    wine) echo wine wine64 ;;
    node) echo nodejs ;;
    *) echo "$1" ;;
    esac
}

# Two goals may run at once, and `apt-get update` waits for no lock.
apt_get() {
    local command=(flock --close "$0" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@")
    if ((EUID == 0)); then "${command[@]}"; else sudo "${command[@]}"; fi
}

lacks_rust() {
    [[ " ${missing[*]} " == *" cargo "* ]]
}

missing=()
packages=()
for command in "$@"; do
    if [[ $command != /* || ! -e $command ]] && ! command -v "$command" >/dev/null; then
        missing+=("$command")
        read -ra more <<<"$(packages_for "$command")"
        packages+=("${more[@]}")
    fi
done
((${#missing[@]} > 0)) || exit 0

if ! { command -v apt-get >/dev/null && apt_get update && apt_get install --no-install-recommends "${packages[@]}"; }; then
    echo "Please install: ${missing[*]}. Debian 13 has them in: ${packages[*]}." >&2
    if lacks_rust; then echo "Rust is also at https://rustup.rs" >&2; fi
    exit 1
fi
if lacks_rust; then rustup default stable; fi
