"""The tasks of `assignment.ipynb`."""

LANGUAGE = "ru"
