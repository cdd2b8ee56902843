# Builds and tests a wheel for every supported platform. The wheels are kept with the run, and published nowhere.
name: Wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheels:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86-64, runner: ubuntu-latest, platform: linux }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, platform: linux }
          - { name: windows-x86-64, runner: windows-latest, platform: windows }
          - { name: macos-arm64, runner: macos-latest, platform: macos }
          - { name: macos-x86-64, runner: macos-15-intel, platform: macos }
          - { name: pyodide, runner: ubuntu-latest, platform: pyodide }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python -m pip install "cibuildwheel>=4.4,<5"
      - run: python -m cibuildwheel --platform ${{ matrix.platform }} --output-dir wheelhouse
      - uses: actions/upload-artifact@v5
        with:
          name: wheels-${{ matrix.name }}
          path: wheelhouse/*.whl
          if-no-files-found: error
