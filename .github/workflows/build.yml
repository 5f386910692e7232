name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  package:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        # A .deb needs the C library it was built with or a newer one, hence the older Ubuntu.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os != 'Windows'
        run: make package
      - if: runner.os == 'Windows'
        shell: bash
        run: |
          python -m pip install --editable ".[package]"
          python packaging/build.py
      - name: Install the .deb, try it and remove it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./dist/sheetapp_*.deb
          .venv-package/bin/python packaging/smoke.py /usr/bin/sheetapp
          sudo apt-get remove --yes sheetapp
      - uses: actions/upload-artifact@v4
        with:
          name: sheetapp-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.zip
          if-no-files-found: error
