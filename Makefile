PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
REPORT := build/proofs.jsonl
SOURCE := $(shell find rulespec proofs -type f -not -name '*.pyc' -not -name '*.po')
# A contract cannot be selected by name, so Forfort's are exported with the invariant that uses them.
QUICK_PROVED := defifoo.series-winner-has-all-seven forfort.well-formed
QUICK_RECHECKED := defifoo.series-winner-has-all-seven \
	forfort.a-step forfort.a-march forfort.looking-for-a-power forfort.what-follows
FIRST ?= 0
CLAIMS ?= 100000

.PHONY: prove prove-all recheck recheck-quick test test-slow test-firefox lint docs sabotage fuzz mutation benchmark figures
.DELETE_ON_ERROR:

prove: $(VENV)/.plain  ## the headline theorems and the invariants they assume
	$(BIN)/rulespec prove --headline

prove-all: $(VENV)/.plain  ## the whole catalogue
	mkdir -p build
	$(BIN)/rulespec prove --overwrite --report $(REPORT) --junit build/proofs.xml

recheck: $(VENV)/.dev  ## the whole catalogue's questions, put to cvc5
	rm -rf build/smt
	$(BIN)/rulespec prove --smtlib build/smt
	$(BIN)/python tools/recheck.py build/smt

recheck-quick: $(VENV)/.dev  ## a Défifoo theorem and the contracts of Forfort's steps, put to cvc5
	rm -rf build/smt-quick
	$(BIN)/rulespec prove --smtlib build/smt-quick $(QUICK_PROVED)
	$(BIN)/python tools/recheck.py --must-finish $(addprefix build/smt-quick/,$(QUICK_RECHECKED))

test: $(VENV)/.dev  ## the everyday tests
	$(BIN)/pytest -q -n auto

test-slow: $(VENV)/.dev $(REPORT)  ## sabotaged headlines, the wheel, the site in Chromium, the JavaScript port
	$(BIN)/pytest -q -n auto --dist worksteal -m slow

test-firefox: docs  ## the site in Firefox, which must be on PATH
	$(INSTALL) -e '.[firefox]'
	$(BIN)/pytest -q -m firefox

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.dev $(REPORT)  ## the site, in build/html
	$(BIN)/sphinx-build -W --keep-going -q -b html -d build/doctrees $(DOCS_OPTIONS) docs build/html

sabotage: $(VENV)/.dev  ## a broken rule for every proved theorem, and a broken prover for the fuzzer
	$(BIN)/pytest -q -m exhaustive

fuzz: $(VENV)/.dev  ## the verdicts on generated claims, against enumeration
	$(BIN)/python -m tests.fuzzing --first $(FIRST) --claims $(CLAIMS)

mutation: $(VENV)/.dev  ## mutants of the rule modules, against the tests, the vectors and the theorems
	$(INSTALL) -e '.[mutation]'
	$(BIN)/python tools/mutation.py

benchmark: $(VENV)/.dev  ## play beside python-chess, and checking and proving beside the first release
	$(BIN)/python tools/benchmark.py
	$(BIN)/python tools/benchmark_check.py
	$(BIN)/python tools/benchmark_proving.py

figures: $(VENV)/.dev  ## what each option changes, for the open points, where it has gone stale
	$(BIN)/python -m tools.option_figures

$(REPORT): $(SOURCE) | $(VENV)/.plain
	$(MAKE) prove-all

$(VENV)/.plain: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e .
	touch $@

$(VENV)/.dev: $(VENV)/.plain
	$(INSTALL) -e '.[dev]'
	touch $@
