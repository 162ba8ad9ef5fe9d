"""One reader for each format of file.

A reader makes a `Grid` if the format is only lines or cells, and `Draft`s if it already says where its tables
and ranges are. `pifia.importing.reading` chooses the reader.
"""
