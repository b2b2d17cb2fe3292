"""What only staff get: tasks and keys, release, grading, LMS exchange and reports."""

# Keep this file empty of imports: the process that runs students' code loads it.
