# Each target sets up all that it needs. scripts/setup.sh says how.
export PATH := $(CURDIR)/.venv/bin:$(CURDIR)/.venv/node/bin:$(PATH)

.PHONY: gate test lint faults real bench setup

gate: setup
	.venv/bin/chatgate run

test: setup
	.venv/bin/pytest -n auto --dist worksteal -q harness/chatgate/suite tests

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

faults: setup
	.venv/bin/chatgate faults $(FAULTS)

# Real products fail the gate. These runs pass when exactly the known failures remain.
real: setup
	.venv/bin/chatgate run --target qwen-sdk --expect expectations/qwen-sdk-0.1.14.yaml --out reports/qwen-sdk
	.venv/bin/chatgate run --target qwen-code --expect expectations/qwen-code-0.24.4.yaml --out reports/qwen-code

bench: setup
	for part in goals shapes artifacts reports; do .venv/bin/python benchmarks/$$part.py || exit; done

setup:
	@sh scripts/setup.sh
