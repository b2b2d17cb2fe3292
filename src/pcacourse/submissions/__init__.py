"""Handed-in work: find it, parse it, and rebuild it on the instructor's notebook."""
