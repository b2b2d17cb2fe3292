"""nbgrader's gradebook, with one more table for what the grader found."""
