"""What people read after grading: status, feedback and the class report."""
