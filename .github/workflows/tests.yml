# Builds abut with each system's own compiler, and runs the tests.
name: Tests

on:
  push:
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  # These have no virtual screen, so the tests that need one are skipped, with those of arcade.
  desktop:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.name }}-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        name: [windows, macos]
    env:
      SDL_VIDEODRIVER: dummy
      SDL_AUDIODRIVER: dummy
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install ".[demo,tiled]" --group test pyinstaller "pyglet<3"
      # Pygame Zero asks for pygame, which would overwrite pygame-ce.
      - run: python -m pip install --no-deps pgzero
      - run: python -m pytest -n auto -p skip_unavailable
