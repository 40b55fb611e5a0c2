PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
MODELS := src/edgewise/models

.PHONY: demo test lint models reproduce data

demo: $(VENV)/.core
	$(BIN)/edgewise order examples/shuffled-lentil-soup.txt

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

lint: $(VENV)/.dev $(VENV)/.neural $(VENV)/.cluster
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

# In this order: the parser's trees feed the connectives, and both feed the orderer.
models: data $(VENV)/.neural
	mkdir -p build
	$(BIN)/python -m benchmarks.build_parser "$(DATA)" -o $(MODELS)/parser.safetensors
	$(BIN)/python -m benchmarks.connectives "$(DATA)" -o $(MODELS)/connectives.safetensors
	$(BIN)/edgewise train orderer "$(DATA)/modern-recipes/train.jsonl.gz" "$(DATA)/mealmaster/train" \
		--dev "$(DATA)/modern-recipes/dev.jsonl.gz" --dev "$(DATA)/mealmaster/dev" \
		--method neural --checkpoint build/orderer.checkpoint \
		--training-data 'Train splits of the Meal-Master archive (ffts.com) and of modern recipes (dpapathanasiou/recipes)' \
		-o $(MODELS)/orderer.safetensors

reproduce: data $(VENV)/.core
	$(BIN)/python -m benchmarks.reproduce "$(DATA)"

data:
	@test -d "$(DATA)" || { echo "Give DATA=FOLDER, laid out as docs/models.md describes." >&2; exit 2; }

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
