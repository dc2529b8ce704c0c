PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test lint test-services docs

demo: $(VENV)/.installed
	$(BIN)/sayso check "yeah so like 80 million people lived in germany in 2015. love Kung Fu Panda btw, it came out in 2006"

test: lint
	$(BIN)/pytest

# Against a real MediaWiki and a real OpenSearch, which the scripts install on first use and serve on loopback.
test-services: $(VENV)/.developing
	trap 'scripts/mediawiki.sh stop; scripts/opensearch.sh stop' EXIT; \
	scripts/mediawiki.sh start && scripts/opensearch.sh start && $(BIN)/pytest -m services

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: $(VENV)/.developing
	$(BIN)/python scripts/command_reference.py > docs/commands.md

$(VENV)/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "sayso needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --upgrade 'pip>=25.1'
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.developing: $(VENV)/.installed
	$(BIN)/pip install --quiet --group dev
	touch $@
