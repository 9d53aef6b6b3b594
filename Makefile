PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
REPORT := build/proofs.jsonl
SOURCE := $(shell find rulespec proofs -type f -not -name '*.pyc')

.PHONY: prove prove-all test test-slow lint docs sabotage mutation benchmark
.DELETE_ON_ERROR:

prove: $(VENV)/.plain  ## the headline theorems and the invariants they assume
	$(BIN)/rulespec prove --headline

prove-all: $(VENV)/.plain  ## the whole catalogue
	mkdir -p build
	$(BIN)/rulespec prove --overwrite --report $(REPORT) --junit build/proofs.xml

test: $(VENV)/.dev  ## the everyday tests
	$(BIN)/pytest -q -n auto

test-slow: $(VENV)/.dev $(REPORT)  ## sabotaged headlines, the wheel, the site in Chromium, the JavaScript port
	$(BIN)/pytest -q -n auto -m slow

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.dev $(REPORT)  ## the site, in build/html
	$(BIN)/sphinx-build -W --keep-going -q -b html docs build/html

sabotage: $(VENV)/.dev  ## a broken rule for every proved theorem
	$(BIN)/pytest -q -m exhaustive

mutation: $(VENV)/.dev  ## mutants of the rule modules, against the tests and against the vectors
	$(INSTALL) -e '.[mutation]'
	$(BIN)/python tools/mutation.py

benchmark: $(VENV)/.dev  ## random play, as a ratio to python-chess
	$(BIN)/python tools/benchmark.py

$(REPORT): $(SOURCE) | $(VENV)/.plain
	$(MAKE) prove-all

$(VENV)/.plain: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e .
	touch $@

$(VENV)/.dev: $(VENV)/.plain
	$(INSTALL) -e '.[dev]'
	touch $@
