"""What each method does. `registry` gives them their names on the wire.

The importer and the exporters are imported inside the functions that a worker runs, because they are slow to
load and play needs neither.
"""
