PYTHON ?= python3
INSTALLED := .venv/installed

.PHONY: setup demo test lint starter

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet $(PIP_OPTIONS) --editable '.[dev]'
	touch $@

demo: setup
	.venv/bin/lifelog demo

# Two processes of one thread each: the tests' models are too small to gain from more threads.
test: setup
	OMP_NUM_THREADS=1 .venv/bin/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

starter: setup
	.venv/bin/lifelog build-starter --out data/starter
	for code in es de; do .venv/bin/lifelog build-starter --language $$code --out data/languages/$$code/starter; done
