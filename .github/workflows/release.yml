# A tag such as v1.2.3 becomes a draft release, with the page and one archive for each platform.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu that is supported, since a binary needs the C library that it was built with.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          # Intel runners are being retired, so Apple silicon builds for both.
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/warodds${{ matrix.suffix }}
      # Without this, the binary needs VCRUNTIME140.dll, which Windows does not come with.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - name: Check that the binary is the tag's version, and gives the right odds
        run: |
          if [ "$TARGET" = x86_64-apple-darwin ] && ! arch -x86_64 /usr/bin/true; then
            echo "::warning::This runner has no Rosetta, so the Intel binary was built but not run."
            exit 0
          fi
          test "$("$BINARY" --version)" = "warodds ${GITHUB_REF_NAME#v}"
          "$BINARY" check scenarios
      - name: Check that the binary needs no Visual C++ runtime
        if: runner.os == 'Windows'
        run: if grep -qi 'vcruntime[0-9]*\.dll' "$BINARY"; then exit 1; fi
      - name: Pack
        run: |
          name="warodds-$GITHUB_REF_NAME-$TARGET"
          mkdir dist "$name"
          cp -R "$BINARY" README.md LICENSE-APACHE LICENSE-MIT LICENSE-NOTO-SANS docs scenarios "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  page:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: page/build
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: target/page/warodds.html
          if-no-files-found: error

  publish:
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum warodds* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes warodds* SHA256SUMS
