PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
DENO := DENO_NO_UPDATE_CHECK=1 "$(CURDIR)/$(BIN)/deno" --quiet

.PHONY: run test lint

run: .venv/has-product
	@$(BIN)/puzzlemill run $(ARGS)

test: .venv/has-test
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile pipeline/puzzlemill/rules
	cd pipeline/puzzlemill/report/script && $(DENO) fmt --check && $(DENO) lint && $(DENO) check
	$(BIN)/lint-imports --no-cache

.venv/has-product: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("puzzlemill needs Python 3.15+; try make PYTHON=python3.15" if sys.version_info < (3, 15) else 0)'
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/has-%: .venv/has-product
	$(INSTALL) --editable '.[$*]'
	@touch $@
