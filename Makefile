PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
NO_TOKEN := -c 'from bot.host.settings import Settings; print(not Settings().token)'

.PHONY: venv run demo quick test test-browser test-packaging test-postgres bench kills docs emoji lock

# The demo's extra is large, so it is installed only if there is no token.
run: .venv/installed
	@if [ "$$($(BIN)/python $(NO_TOKEN) 2>/dev/null)" = True ]; then $(MAKE) -s .venv/demo-installed; fi
	$(BIN)/ragebot run --or-demo

demo: .venv/demo-installed
	$(BIN)/ragebot demo

# These are the fast tests. None of them starts the bot as a process.
quick: .venv/dev-installed
	$(BIN)/pytest -q tests/rules --ignore tests/rules/test_properties.py \
		tests/store/test_database.py tests/store/test_query_plans.py tests/store/test_shapes.py \
		tests/table/test_boundary.py tests/table/test_ids.py tests/table/test_live_messages.py

test: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@# The tests start the bot many times, and Python may have been told to cache nothing.
	$(BIN)/python -m compileall -q bot cogs migrations tests/support
	$(BIN)/pytest -q -n 3 --dist worksteal

test-browser: .venv/dev-installed
	$(BIN)/pytest -q -m browser

test-packaging: .venv/dev-installed
	$(BIN)/pytest -q -m packaging

test-postgres: .venv/dev-installed
	@test -n "$$TEST_POSTGRES_URL" || { echo "Set TEST_POSTGRES_URL to a server that tests may use."; exit 1; }
	$(BIN)/pytest -q -n 2 -m 'not browser and not packaging and not sqlite' tests/store tests/table tests/trust

bench: .venv/dev-installed
	$(BIN)/python -m tests.bench

kills: .venv/dev-installed
	$(BIN)/python -m tests.support.kills 200

docs: .venv/dev-installed
	$(BIN)/python -m tests.support.reference > docs/commands.md

emoji: .venv/dev-installed
	$(BIN)/python -m tests.support.dice_pictures

lock: venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate pyproject.toml --output-file constraints.txt

# Keeps a sound environment, and replaces one that is half made or from an older Python.
venv:
	@test -x $(BIN)/pip && $(BIN)/python $(RECENT) 2>/dev/null && exit; \
	$(PYTHON) $(RECENT) 2>/dev/null || { \
		echo "Ragebot needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>/dev/null || echo missing)."; \
		echo "Install a newer one and name it, as in: make run PYTHON=python3.12"; exit 1; }; \
	$(PYTHON) -m venv --clear .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt | venv
	$(INSTALL) --editable .
	touch $@

.venv/%-installed: pyproject.toml constraints.txt | venv
	$(INSTALL) --editable '.[$*]'
	touch $@
