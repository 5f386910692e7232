# Every target sets up what it needs. To choose the interpreter: make run PYTHON=python3.13
PYTHON ?= python3
BIN := .venv/bin
NEED := sh packaging/system-packages.sh
BASELINE := .venv-baseline/bin/makesheets
# PyInstaller needs Python as a shared library, which Debian's own Python has in a separate package.
SHARED_PYTHON := import sys; sys.base_prefix == "/usr" and print("libpython%d.%d" % sys.version_info[:2])

.PHONY: run test lint package bench screenshots kill-test

run: .venv/has-app
	@$(NEED) window
	@$(BIN)/sheetapp

test: .venv/has-dev
	@$(NEED) window screen test
	$(BIN)/pytest

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

package: .venv-package/has-tools
	@$(NEED) window screen package $$(.venv-package/bin/python -c '$(SHARED_PYTHON)')
	.venv-package/bin/python packaging/build.py

bench: .venv/has-dev $(if $(MAKESHEETS),,$(BASELINE))
	@$(NEED) window screen test pdftk-java
	$(BIN)/python -m compileall -q sheetapp
	MAKESHEETS="$(or $(MAKESHEETS),$(CURDIR)/$(BASELINE))" $(BIN)/python benchmarks/run.py

screenshots: .venv/has-dev
	@$(NEED) window screen test
	xvfb-run -a -s "-screen 0 2880x1800x24" $(BIN)/python docs/screenshots.py

kill-test: .venv/has-dev
	@$(NEED) window screen test
	$(BIN)/python benchmarks/kill_test.py

# pip is the target because a creation that failed half-way leaves bin/python behind.
.venv/bin/pip .venv-package/bin/pip .venv-baseline/bin/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Sheetapp needs Python 3.11 or newer. Name one like this: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || $(NEED) $$($(PYTHON) -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
	$(PYTHON) -m venv $(@:/bin/pip=)

.venv/has-app: pyproject.toml | .venv/bin/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/has-dev: pyproject.toml | .venv/bin/pip
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@ .venv/has-app

# Apart from .venv, so that no test library can end up in the build.
.venv-package/has-tools: pyproject.toml | .venv-package/bin/pip
	.venv-package/bin/python -m pip install --quiet --editable ".[package]"
	@touch $@

$(BASELINE): | .venv-baseline/bin/pip
	.venv-baseline/bin/python -m pip install --quiet dungeonsheets==0.19.0
