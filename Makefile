PYTHON ?= python3
# To use an environment of your own, such as conda's: make demo VENV=$CONDA_PREFIX
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

READY := $(if $(filter .venv,$(VENV)),.venv/.ready)
PYTEST := "$(BIN)/pytest" -n 2 --dist loadfile

.PHONY: install demo test test-slow test-browser test-colab lint release bench bench-scale bench-marking

install: $(READY)

.venv/.ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	test -x .venv/bin/python || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint constraints.txt --editable '.[dev,cluster]'
	touch $@

demo: $(READY)
	"$(BIN)/pca-course" demo

test: $(READY)
	$(PYTEST) -m 'not slow and not browser'

test-slow: $(READY)
	$(PYTEST) -m 'slow and not browser'

test-browser: $(READY)
	"$(BIN)/pytest" -m browser

.venv-colab/.ready: tests/colab-requirements.txt
	$(PYTHON) -m venv .venv-colab
	.venv-colab/bin/python -m pip install --quiet --requirement $<
	touch $@

test-colab: $(READY) .venv-colab/.ready
	PCA_COLAB_PYTHON="$(abspath .venv-colab/bin/python)" "$(BIN)/pytest" tests/tasks/test_colab.py

lint: $(READY)
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports" --no-cache

# Everything that is generated and committed. Run it before committing a change to a lesson.
release: $(READY)
	"$(BIN)/python" -m pcacourse.release.outputs
	"$(BIN)/nbgrader" generate_assignment '*' --force --no-db
	"$(BIN)/python" -m pcacourse.release.preview docs/lessons
	"$(BIN)/pca-course" demo
	rm -rf autograded/sample-correct
	mkdir -p autograded
	cp -R demo/autograded/sample-correct autograded/

bench: $(READY)
	"$(BIN)/python" -m benchmarks.against_stock $(ARGS)

bench-scale: $(READY)
	"$(BIN)/python" -m benchmarks.scale $(ARGS)

bench-marking: $(READY)
	"$(BIN)/python" -m benchmarks.marking $(ARGS)
