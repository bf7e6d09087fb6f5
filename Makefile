# Each target sets up what it needs in .venv. For another Python: make PYTHON=python3.13
PYTHON ?= python3
OLDEST ?= python3.11
NEWEST ?= python3.13
BIN := .venv/bin

.PHONY: book pdf test lab lint test-browser test-install test-versions notebooks bench constraints clean

book: .venv/has-book
	TQDM_DISABLE=1 $(BIN)/jupyter-book build . --all --warningiserror --keep-going

pdf: export WITH_PDF = 1
pdf: book .venv/has-pdf
	$(BIN)/python book/tools/pdf.py _build/html _build/clustering.pdf
	cp _build/clustering.pdf _build/html

test: .venv/has-dev
	$(BIN)/pytest -n 2 --dist loadscope

lab: .venv/has-class
	$(BIN)/jupyter lab --ip=127.0.0.1 --LabApp.default_url=/lab/tree/notebooks \
		--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate \
		--LabApp.news_url=None

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

test-browser: pdf .venv/has-dev .venv/has-class
	$(BIN)/pytest tests -m browser -n 2 --dist loadscope

test-install: .venv/has-dev
	$(BIN)/pytest tests -m install

# The first run turns every lower bound in pyproject.toml into a pin.
test-versions:
	$(OLDEST) -m venv --clear _build/oldest
	sed -nE 's/^ *"([a-z-]+)(\[.*\])?>=([0-9.]+)",$$/\1==\3/p' pyproject.toml > _build/oldest/pins
	_build/oldest/bin/pip install --quiet -c _build/oldest/pins -e ".[dev]"
	_build/oldest/bin/pytest -n 2 --dist loadscope
	$(NEWEST) -m venv --clear _build/newest
	_build/newest/bin/pip install --quiet -e ".[dev]"
	_build/newest/bin/pytest -n 2 --dist loadscope

notebooks: .venv/has-dev
	$(BIN)/python book/tools/refresh.py $(or $(ONLY),notebooks/*.ipynb)

bench: .venv/has-dev
	$(BIN)/python -m benchmarks $(ONLY)

constraints:
	$(PYTHON) -m venv --clear _build/constraints
	_build/constraints/bin/pip install --quiet -e ".[class,book,pdf,dev]"
	_build/constraints/bin/pip list --format=freeze --exclude clusterlib --exclude pip \
		--exclude setuptools > constraints.txt

clean:
	rm -rf _build .venv

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"clusterlib needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[$*]"
	$(BIN)/python -c "import matplotlib.font_manager"
	touch $@
