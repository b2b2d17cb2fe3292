name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # a test makes a course with an earlier release
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: .ci/run
      - name: Test confinement by namespaces, which Ubuntu allows to root alone
        run: sudo .venv/bin/pytest tests/runner/test_confinement.py

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: docker build --tag pca-course .
      - name: Grade in a default container, which refuses unless it can confine
        run: >-
          docker run --rm pca-course sh -c
          'pca-course demo && cd demo && nbgrader autograde pca_assignment --force'
