PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: report test lint lab publish

report: .venv/.runtime
	$(BIN)/effector-bench run $(ARGS)

test: .venv/.dev
	PATH="$(CURDIR)/$(BIN):$$PATH" pytest --numprocesses auto $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lab: .venv/.runtime
	PATH="$(CURDIR)/$(BIN):$$PATH" jupyter lab notebooks/start.ipynb $(ARGS)

publish: .venv/.runtime
	$(BIN)/effector-bench run --against reports/outside/effector --against reports/outside/cisco --against classic --against constant --out reports/published
	$(BIN)/python scripts/export_figure.py reports/published/tier_a.ipynb

.venv/.runtime: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	$(BIN)/python -m compileall -q bench_* effector_bench
	touch $@

.venv/.dev: .venv/.runtime
	$(INSTALL) '.[dev]'
	touch $@
