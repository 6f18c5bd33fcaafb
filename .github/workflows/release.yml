name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  cross:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        platform: [linux-x86_64, linux-i686, linux-aarch64, linux-armv7, windows-x86_64, web]
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: make dist PLATFORMS=${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: build/breadbin-*

  android:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        include:
          - { abi: arm64-v8a, target: aarch64-linux-android }
          - { abi: armeabi-v7a, target: armv7-linux-androideabi }
          - { abi: x86_64, target: x86_64-linux-android }
          - { abi: x86, target: i686-linux-android }
    steps:
      - uses: actions/checkout@v4
      - run: |
          rustup update stable
          rustup target add ${{ matrix.target }}
          cargo install --locked cargo-ndk
          cargo ndk --target ${{ matrix.abi }} build --release --locked
          cp target/${{ matrix.target }}/release/libbreadbin.so breadbin_libretro_android.so
          scripts/dist.sh android-${{ matrix.abi }} breadbin_libretro_android.so
      - uses: actions/upload-artifact@v4
        with:
          name: android-${{ matrix.abi }}
          path: build/breadbin-*

  macos:
    runs-on: macos-14
    steps:
      - uses: actions/checkout@v4
      - run: |
          rustup update stable
          rustup target add {aarch64,x86_64}-apple-darwin
          cargo build --release --locked --target={aarch64,x86_64}-apple-darwin
          lipo -create target/*-apple-darwin/release/libbreadbin.dylib -output breadbin_libretro.dylib
          scripts/dist.sh macos-universal breadbin_libretro.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/breadbin-*

  release:
    needs: [cross, android, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" breadbin-* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
