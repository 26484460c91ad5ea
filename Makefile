PYTHON ?= python3
ADDRESS ?= 127.0.0.1:8000
DEMO := .venv-demo/bin
DEV := .venv/bin
PARALLEL := --numprocesses auto --dist worksteal

# Many tests start a Python of their own, which would compile every module anew. Docker images often set this.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install assets docs demo test test-quick test-long test-lowest lint bench schemas

demo: $(DEMO)/.ready
	@NO_MKDOCS_2_WARNING=1 $(DEMO)/mkdocs build --strict --config-file sample_site/mkdocs.yml
	@echo
	@echo "Open http://$(ADDRESS)/manual/ and use a form, or its 'Try as an agent' panel. Ctrl+C stops the site."
	@echo "To see the tools as agents get them:"
	@echo "  $(DEMO)/mkdocs-webmcp manifest sample_site/site"
	@echo "To add the running site to Claude Code (any MCP client can run what follows the --):"
	@echo "  claude mcp add northway -- '$(abspath $(DEMO))/mkdocs-webmcp' mcp http://$(ADDRESS)/manual/"
	@echo
	@NO_MKDOCS_2_WARNING=1 $(DEMO)/mkdocs serve --config-file sample_site/mkdocs.yml --dev-addr $(ADDRESS)

docs: $(DEMO)/.ready
	$(DEMO)/mkdocs serve --strict --dev-addr $(ADDRESS)

install: $(DEV)/.ready node_modules/.ready tests/hosts/node_modules/.ready

# Without npm, the committed bundles are tested as they are, and the tests that need its packages skip.
test: $(DEV)/.ready $(if $(shell command -v npm),assets tests/hosts/node_modules/.ready)
	$(DEV)/pytest $(PARALLEL) $(ARGS)

test-quick: $(DEV)/.ready $(if $(shell command -v npm),assets)
	$(DEV)/pytest $(PARALLEL) -m 'not browser and not slow' --ignore tests/ecosystem $(ARGS)

test-long: $(DEV)/.ready assets
	$(DEV)/python -m tests.long_runs $(ARGS)

# With the oldest dependencies that pyproject.toml admits, which the neighbours do not.
# Browsers would only run the same bundles again, so their tests are left out.
test-lowest: $(DEV)/.ready node_modules/.ready
	$(DEV)/uv venv --quiet --clear --python $(PYTHON) .venv-lowest
	$(DEV)/uv pip install --quiet --python .venv-lowest --resolution lowest-direct --editable '.[browser,mcp]' --group test
	.venv-lowest/bin/pytest $(PARALLEL) -m 'not browser' --ignore tests/ecosystem $(ARGS)

lint: $(DEV)/.ready node_modules/.ready
	$(DEV)/ruff check
	$(DEV)/ruff format --check
	$(DEV)/mypy
	$(DEV)/lint-imports --no-cache
	npx biome ci --error-on-warnings
	npx tsc --checkJs
	npx tsc --project mkdocs_webmcp/assets/core # Without the DOM.

bench: $(DEV)/.ready
	$(DEV)/python -m benchmarks $(ARGS)

assets: node_modules/.ready
	node bundle.js

schemas: $(DEV)/.ready
	$(DEV)/python -m mkdocs_webmcp.forms.block.json_schema > mkdocs_webmcp/schemas/block.schema.json
	$(DEV)/python -m mkdocs_webmcp.built.manifest.model > mkdocs_webmcp/schemas/manifest.schema.json
	$(DEV)/python -m mkdocs_webmcp.audit.rules.manual > docs/rules.md

$(DEMO)/.ready: pyproject.toml Makefile
	$(PYTHON) -m venv .venv-demo
	$(DEMO)/pip install --quiet --editable '.[demo,mcp]'
	touch $@

$(DEV)/.ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(DEV)/pip install --quiet 'pip>=25.1'
	$(DEV)/pip install --quiet --no-compile --editable '.[browser,mcp]' --group test --group neighbours --group lint
	touch $@

node_modules/.ready: package.json
	npm install --no-audit --no-fund
	touch $@

# These packages bring their own Node, so npm's warnings about the one on PATH do not apply.
tests/hosts/node_modules/.ready: tests/hosts/package.json
	cd tests/hosts && npm install --no-audit --no-fund --loglevel=error
	touch $@
