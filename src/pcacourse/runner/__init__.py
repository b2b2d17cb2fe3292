"""Run a job's code, confined, and hand back plain data. Nothing here knows a test or a key.

`supervisor.run` is the way in. It asks `launcher` for a process, which `forkserver` forks and
`sandbox` confines, and then talks to `kernel` in that process, one step at a time, while
`watchdog` holds it to the limits.
"""
