"""The synthetic class."""
