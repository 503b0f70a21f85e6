PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PORT ?= 8000

.PHONY: report explorer serve test test-generic test-lowest transcripts api lint benchmark

report: $(VENV)/installed
	$(BIN)/drunkard report

# Needs Node.js and npm; see docs/guides/teaching.md.
explorer: $(VENV)/installed
	$(BIN)/python -m drunkard_reports.explorer site

serve: explorer
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory site $(PORT)

test: $(VENV)/installed-for-development
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

# The kernels, as they compile for a processor with no vector or bit instructions.
test-generic: $(VENV)/installed-for-development
	NUMBA_CPU_NAME=generic $(BIN)/pytest --numprocesses auto --maxprocesses 4 tests/model/backends/test_conformance.py

# A short test with the oldest release of each library that pyproject.toml admits for this Python.
LOWEST := $(abspath $(VENV))/lowest

test-lowest: $(VENV)/installed-for-development
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --only-binary :all: \
		--requirements pyproject.toml --all-extras --constraints requirements-dev.txt pytest hypothesis
	NUMBA_CACHE_DIR=$(LOWEST)/kernels $(LOWEST)/bin/pytest tests/test_each_library.py tests/test_transcripts.py

# Records what each command prints now; read the diff before you commit it.
transcripts: $(VENV)/installed-for-development
	$(BIN)/pytest tests/test_transcripts.py --renew-transcripts

# Writes docs/reference/api.md from the docstrings.
api: $(VENV)/installed
	$(BIN)/python tools/api_page.py

lint: $(VENV)/installed-for-development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs a C compiler, for benchmarks/baseline.c; see docs/internals/speed.md.
benchmark: $(VENV)/installed-for-development
	$(BIN)/python benchmarks/engine.py

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

# Storm is a second opinion only: where it has no wheel, its tests are skipped.
$(VENV)/installed-for-development: pyproject.toml requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt --editable '.[pdf,cluster]'
	-$(BIN)/pip install --quiet --disable-pip-version-check --only-binary :all: stormpy==2.0.0
	touch $@ $(VENV)/installed
