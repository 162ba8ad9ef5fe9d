"""Child processes for slow work, so that it can neither hold a roll up nor take the bridge down.

Threads would do neither: they share the interpreter's lock, and a reader written in Rust or C aborts the
whole process when it runs out of memory.
"""

MAX_WORKERS = 4
JOB_SECONDS = 600.0

CHILD_FLAG = "--run-as-worker"
"""A frozen app has no Python to start, so it starts itself with this as its only argument."""
