"""How tasks are described, loaded from a course and judged. The tasks are the course's own."""
