# Each target does its own set-up, in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check

PLATFORMS = test-windows test-wasm test-pygbag test-arm64 test-macos test-pythons

.PHONY: demo test test-engines lint format bench sanitize pygbag-wheel build clean $(PLATFORMS)

demo: build
	$(BIN)/abut demo $(SCENE)

test: build $(VENV)/dev
	$(BIN)/python -m pytest -n 2 $(TESTS)

# check_c.py needs clang, and MinGW's headers. .ci/run names the packages.
lint: build $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python tools/stubs.py
	$(BIN)/mypy
	$(BIN)/python tools/check_c.py build/c

format: $(VENV)/dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

bench: build $(VENV)/dev
	$(BIN)/python -m benchmarks $(SUITES)

sanitize: $(VENV)/dev
	tools/sanitize $(BIN)/python $(TESTS)

# The oldest and the preview versions of pygame, pyglet and arcade.
test-engines: build $(VENV)/dev
	tools/engine_versions $(BIN)/python $(TESTS)

# Other platforms, from Linux. Each script in tools/platforms says what it builds and runs.
$(PLATFORMS): test-%: $(VENV)/installed
	tools/platforms/$* $(BIN)/python $(TESTS)

pygbag-wheel: $(VENV)/installed
	tools/platforms/pygbag $(BIN)/python --no-tests

# A stale compiled module would hide an edited source, so everything that runs code builds first.
build: $(VENV)/installed
	$(BIN)/python setup.py --quiet build_ext --inplace

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1" "setuptools>=77" "cython>=3.3,<3.4"
	@echo "Compiling abut. This takes a minute or two, once."
	$(BIN)/python setup.py --quiet build_ext --inplace
	ABUT_BUILT=1 $(INSTALL) --no-build-isolation --editable ".[demo]"
	touch $@

$(VENV)/dev: $(VENV)/installed
	ABUT_BUILT=1 $(INSTALL) --no-build-isolation --editable ".[demo,arcade,tiled]" --group dev
	@# Pygame Zero asks for pygame, which would overwrite pygame-ce.
	$(INSTALL) --no-deps pgzero
	$(BIN)/python tools/stubs.py
	touch $@

clean:
	rm -rf build dist .venv .venv-peers src/*.egg-info
	find src -name '*.so' -delete
