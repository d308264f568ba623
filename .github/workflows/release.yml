# Builds everything that users download. A tag such as v0.1.0 also drafts a release with it.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  archives:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          # A program needs the glibc that it was built with, so these are the oldest runners.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Run the scripts on both engines
        run: cargo test --locked --test end_to_end -- 'scripts::' 'engines::' 'released::'
      - run: .ci/archive ${{ matrix.target }} dist
      - uses: actions/upload-artifact@v5
        with: { name: "${{ matrix.target }}", path: dist, if-no-files-found: error }

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v5
        with: { name: extension, path: editors/vscode/usc.vsix, if-no-files-found: error }

  playground:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: npm ci && npm run build
        working-directory: playground
      - run: zip -r "$RUNNER_TEMP/usc-playground.zip" .
        working-directory: playground/dist
      - uses: actions/upload-artifact@v5
        with: { name: playground, path: "${{ runner.temp }}/usc-playground.zip", if-no-files-found: error }

  draft:
    if: github.ref_type == 'tag'
    needs: [archives, extension, playground]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with: { merge-multiple: true }
      - name: Check that the tag is the command's version
        run: |
          tar -xzf usc-x86_64-unknown-linux-gnu.tar.gz -C "$RUNNER_TEMP"
          test "$("$RUNNER_TEMP/usc" --version)" = "usc ${GITHUB_REF_NAME#v}"
      - run: sha256sum usc* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes usc* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
