"""The names of what is in a data folder."""

JOURNAL = "journal.sqlite"
SETTINGS = "settings.json"
ROSTER = "roster.json"
PACKS = "packs"

KEEPER = "keeper"
"""This folder's name on the copy that a tabletop keeps. No backup has it."""
BACKUPS = "backups"
SCRATCH = "scratch"
"""Work in progress. It is emptied at every start."""
RESTORING = "restoring"
"""A restore that has begun, and must be finished before anything else."""
