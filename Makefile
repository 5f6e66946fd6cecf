PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run demo test test-browser test-packaging test-postgres bench kills docs lock

run: .venv/demo-installed
	$(BIN)/ragebot run --or-demo

demo: .venv/demo-installed
	$(BIN)/ragebot demo

test: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -q -n 2

test-browser: .venv/dev-installed
	$(BIN)/pytest -q -m browser

test-packaging: .venv/dev-installed
	$(BIN)/pytest -q -m packaging

test-postgres: .venv/dev-installed
	@test -n "$$TEST_POSTGRES_URL" || { echo "Set TEST_POSTGRES_URL to a server that tests may use."; exit 1; }
	$(BIN)/pytest -q -n 2 -m 'not browser and not packaging and not sqlite' tests/store tests/table

bench: .venv/dev-installed
	$(BIN)/python -m tests.bench

kills: .venv/dev-installed
	$(BIN)/python -m tests.support.kills 200

docs: .venv/dev-installed
	$(BIN)/python -m tests.support.reference > docs/commands.md

lock: $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate pyproject.toml --output-file constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	touch $@
