"""The way of a submission: read, rebuild, run confined, judge, record."""
