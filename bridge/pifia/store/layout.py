"""The names of what is in a data folder."""

JOURNAL = "journal.sqlite"
SETTINGS = "settings.json"
ROSTER = "roster.json"
PACKS = "packs"

BACKUPS = "backups"
SCRATCH = "scratch"
"""Work in progress. It is emptied at every start."""
RESTORING = "restoring"
"""A restore that has begun, and must be finished before anything else."""
