PYTHON ?= python3
INSTALLED := .venv/installed

.PHONY: setup demo test lint starter

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --editable '.[dev]'
	touch $@

demo: setup
	.venv/bin/lifelog demo

test: setup
	.venv/bin/python -m pytest

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

starter: setup
	.venv/bin/lifelog build-starter --out data/starter
