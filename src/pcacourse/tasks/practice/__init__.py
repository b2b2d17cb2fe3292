"""The tasks of `practice.ipynb`."""

LANGUAGE = "uk"
