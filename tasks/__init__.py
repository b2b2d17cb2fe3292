"""The course's tasks: a folder for each assignment, and what they share. For staff only."""
