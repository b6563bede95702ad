# A tag such as v0.2.0 makes a draft release that has the npm package, the VS Code extension, the
# playground and the native programs. Started by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - name: Build
        run: |
          tools/pack-npm
          (cd editors/vscode && npm ci && npm run package)
          (cd playground && npm ci && npm run build)
          mkdir release
          cp target/npm/*.tgz editors/vscode/*.vsix release
          tar -czf release/playground.tar.gz -C playground/dist .
      - name: Compare the versions with the tag
        if: github.ref_type == 'tag'
        run: |
          version=${GITHUB_REF_NAME#v}
          test -f "release/chamfer-$version.tgz"
          test -f "release/chamfer-$version.vsix"
          test "$(node bindings/npm/dist/cli.cjs --version)" = "chamfer $version"
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: release

  native:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: chamfer-${{ matrix.target }}
      PROGRAM: target/release/chamfer${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build
        run: |
          cargo build --locked --release
          "$PROGRAM" check shaders
          mkdir "$NAME" release
          cp "$PROGRAM" README.md LICENSE-* "$NAME"
          tar -czf "release/$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: release

  draft:
    if: github.ref_type == 'tag'
    needs: [web, native]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." release/*
