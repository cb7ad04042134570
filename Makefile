PYTHON ?= python3
SOURCE ?= data/sample
TESTS ?= -m "not slow"
BIN = .venv/bin

.PHONY: report test test-all lint

report: .venv/.installed
	$(BIN)/python scripts/rank_words.py "$(SOURCE)"

test: .venv/.installed-dev
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile $(TESTS)

test-all:
	$(MAKE) test TESTS=

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[dev]'
	touch $@ .venv/.installed
