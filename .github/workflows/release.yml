# For a tag, builds all that a GM can download, and attaches it to a draft release for somebody to publish.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        # A Linux app runs only on systems as new as the one that built it. A Mac needs its own processor's.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Build the app
        run: |
          python -m pip install ".[app]"
          python .ci/app/build.py dist
      - name: Use it
        env:
          PIFIA_APP: dist
        run: |
          python -m pip install ".[test]"
          python -m pytest tests/shipping/app
      - uses: actions/upload-artifact@v7
        with:
          name: app-${{ matrix.os }}
          path: dist/Pifia-*
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      - name: Build the site and both Foundry modules
        run: |
          python -m pip install .
          releases="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download"
          pifia export site --out dist/site
          python -m zipfile --create dist/pifia-site.zip dist/site/*
          pifia export foundry-module --out "dist/$GITHUB_REF_NAME" --url "$releases/$GITHUB_REF_NAME"
          pifia export foundry-module --standalone --out "dist/standalone-$GITHUB_REF_NAME" \
            --url "$releases/standalone-$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: |
            dist
            !dist/site
          if-no-files-found: error

  draft:
    needs: [app, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      # Both modules' files are called module.json and pifia.zip, so the standalone one has a release of its own.
      - name: Make the draft releases
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          tag=$GITHUB_REF_NAME
          gh release create "$tag" --draft --verify-tag --title "Pifia $tag" --notes "" \
            Pifia-* pifia-site.zip "$tag"/*
          gh release create "standalone-$tag" --draft --latest=false --target "$GITHUB_SHA" \
            --title "Pifia $tag: the Foundry module that needs no companion" --notes "" "standalone-$tag"/*
