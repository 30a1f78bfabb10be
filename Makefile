PYTHON ?= python3
BIN := .venv/bin
INSTALL ?= $(BIN)/pip install --quiet
DEMO_VARS := {crowdcast_tasks: crowdcast_demo_data/tasks.csv, \
	crowdcast_jobs: crowdcast_demo_data/jobs.csv, crowdcast_db: crowdcast_demo.duckdb}

export PLAYWRIGHT_BROWSERS_PATH := $(CURDIR)/.venv/browsers

.PHONY: browser demo test test-live test-long test-oldest test-spark lint benchmark

demo: .venv/installed
	$(BIN)/crowdcast demo

# The demo compiles the kernels, on one core, while the linters use another. Tests that need
# Java or git, or a Chromium that cannot be fetched, are skipped and named at the end.
test: .venv/installed-dev .venv/duckdb-1.1 browser
	$(MAKE) --jobs=2 --output-sync lint demo
	$(BIN)/dbt build --quiet --vars '$(DEMO_VARS)'
	$(BIN)/pytest -n 2

browser: .venv/installed-dev
	-command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| $(BIN)/playwright install --no-shell chromium

# A refit, an install from git, 100,000 generated cases, and 50 builds killed at random moments.
test-long: .venv/installed-dev
	$(BIN)/pytest -n 2 -m slow
	CROWDCAST_TEST_EXAMPLES=25000 $(BIN)/pytest -n 2 --dist load -m hypothesis --hypothesis-show-statistics
	CROWDCAST_TEST_KILLS=50 $(BIN)/pytest -n 2 --dist load -k test_a_kill_at_any_moment

# With the lowest version of each dependency that pyproject.toml allows.
test-oldest:
	$(PYTHON) -m venv --clear .venv-oldest
	.venv-oldest/bin/pip install --quiet uv
	.venv-oldest/bin/uv pip compile --quiet --python .venv-oldest --resolution lowest-direct \
		--extra spark --no-deps pyproject.toml > .venv-oldest/lowest.txt
	.venv-oldest/bin/pip install --quiet --constraint .venv-oldest/lowest.txt --editable '.[dev]'
	.venv-oldest/bin/pytest -n 2

# Against a real Label Studio on loopback. It has its own environment, as it pins many packages.
test-live: .venv/installed-dev .venv-label-studio/installed
	$(BIN)/pytest -m live

test-spark: .venv/installed-dev
	$(BIN)/pytest tests/python/test_spark.py -m "" -rP

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models tests/data

# LOGS is an optional folder of real logs: */tasks.parquet and */jobs.csv.
benchmark: .venv/installed-dev .venv-peers/installed
	$(BIN)/python -m benchmarks.kernels $(if $(LOGS),--logs '$(LOGS)')
	$(BIN)/python -m benchmarks.build
	$(BIN)/python -m benchmarks.many_series
	$(BIN)/python -m benchmarks.reading

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	touch $@

# As old as BI tools' drivers may be. The tests open the results with it.
.venv/duckdb-1.1: .venv/installed
	$(BIN)/pip install --quiet --upgrade --no-warn-conflicts --target $@ duckdb==1.1.3
	touch $@

.venv-peers/installed: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet -r $<
	touch $@

.venv-label-studio/installed:
	$(PYTHON) -m venv .venv-label-studio
	.venv-label-studio/bin/pip install --quiet label-studio
	touch $@
