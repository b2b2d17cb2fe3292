"""The tasks of `practice.ipynb`."""
