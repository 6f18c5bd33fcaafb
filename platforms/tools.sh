# shellcheck shell=bash
# For `source`, at the root of the checkout: installs the tools of cross builds into build/tools.

tools=$PWD/build/tools
export OLDEST_GLIBC=2.28

# from_conda NAME PACKAGE...
from_conda() {
    local prefix=$tools/$1
    shift
    if [[ ! -e $prefix/installed ]]; then
        command -v micromamba >/dev/null || { echo "Please install micromamba, for $1." >&2 && exit 1; }
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
        touch "$prefix/installed"
    fi
    export PATH=$prefix/bin:$PATH
}

# Rust, with the source of its standard library for the targets that it has none built for.
need_rust() {
    scripts/need.sh cc cargo
    if [[ -d $tools/rust ]] || ! RUSTUP_MAX_RETRIES=0 rustup component add rust-src 2>/dev/null; then
        from_conda rust {rust,rust-src}=1.94.0 \
            rust-std-{aarch64-unknown-linux-gnu,{aarch64,x86_64}-apple-darwin,aarch64-apple-ios,x86_64-linux-android}
    fi
}

# cargo_for TARGET[.GLIBC] COMMAND ARGUMENT...: sets the folder of its `output`.
cargo_for() {
    local triple=${1%%.*}
    [[ -d $tools/rust ]] || RUSTUP_MAX_RETRIES=0 rustup target add "$triple" 2>/dev/null || true
    if [[ -d $(rustc --print target-libdir --target "$triple") ]]; then
        cargo_in platforms "$@"
    else
        cargo_with_own_std "$@"
    fi
}

# In a folder apart, since each change of RUSTC_BOOTSTRAP has the macros built again, and all that uses them.
cargo_with_own_std() {
    RUSTC_BOOTSTRAP=1 cargo_in platforms-own-std "$@" -Zbuild-std=std,panic_abort
}

# cargo_in FOLDER TARGET[.GLIBC] COMMAND ARGUMENT...
cargo_in() {
    local folder=${CARGO_TARGET_DIR:-target}/$1
    # shellcheck disable=SC2034
    output=$folder/${2%%.*}/release
    cargo "$3" --release --locked --quiet --target-dir "$folder" --target "$2" "${@:4}"
}

# Zig links for any processor, against a glibc of any age.
need_zig() {
    if [[ ! -x $tools/zig/bin/cargo-zigbuild ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || scripts/need.sh python3-venv
        python3 -m venv "$tools/zig"
        "$tools/zig/bin/pip" install --quiet --no-compile cargo-zigbuild==0.24.0 ziglang==0.15.2
    fi
    export PATH=$tools/zig/bin:$PATH
}

need_emscripten() {
    command -v emcc >/dev/null || from_conda emscripten emscripten=4.0.9
}

# describe PLATFORM: sets its Rust `target`, and the `core` file's name.
# shellcheck disable=SC2034
describe() {
    core=breadbin_libretro.so
    case $1 in
    linux-x86_64) target=x86_64-unknown-linux-gnu ;;
    linux-i686) target=i686-unknown-linux-gnu ;;
    linux-aarch64) target=aarch64-unknown-linux-gnu ;;
    linux-armv7) target=armv7-unknown-linux-gnueabihf ;;
    windows-x86_64) target=x86_64-pc-windows-gnu core=breadbin_libretro.dll ;;
    web) target=wasm32-unknown-emscripten core=breadbin_libretro_emscripten.bc ;;
    *) echo "There is no platform $1." >&2 && exit 2 ;;
    esac
}

# driver_under_qemu PLATFORM DRIVER: builds it, and sets the `qemu` command that runs it and the folder of its `libraries`.
# shellcheck disable=SC2034
driver_under_qemu() {
    local triple zig_target emulator
    case $1 in
    linux-aarch64) triple=aarch64-linux-gnu zig_target=aarch64-linux-gnu emulator=qemu-aarch64 ;;
    linux-armv7) triple=arm-linux-gnueabihf zig_target=arm-linux-gnueabihf emulator=qemu-arm ;;
    linux-i686) triple=i686-linux-gnu zig_target=x86-linux-gnu emulator=qemu-i386 ;;
    esac
    libraries=/usr/$triple/lib
    qemu=("$emulator" -L "/usr/$triple" -E "LD_LIBRARY_PATH=$libraries")
    scripts/need.sh "$emulator" "$libraries/libc.so.6"
    need_zig
    python3 -m ziglang cc -O2 -s -target "$zig_target.$OLDEST_GLIBC" platforms/driver.c -o "$2"
}

# link_for_web CORE DRIVER.js OPTION...
link_for_web() {
    need_emscripten
    # The linker knows an archive by its name.
    cp "$1" "$2.a"
    # The core is optimised already, and the binaryen that comes with this emscripten is too old for -O2.
    emcc platforms/driver.c "$2.a" -o "$2" -sSTACK_SIZE=128KB -sSTACK_OVERFLOW_CHECK=1 \
        -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME "${@:3}"
}
