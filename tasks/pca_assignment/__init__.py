"""The tasks of `assignment.ipynb`."""
