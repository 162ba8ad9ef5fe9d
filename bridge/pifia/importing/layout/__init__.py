"""From a `Grid` to `Draft`s: finding the tables in what a person laid out, whatever the file's format.

`grids` is the way in for rows of cells, and `lists` for lines of prose.
"""
