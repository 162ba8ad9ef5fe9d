"""From a `Grid` to `Draft`s: finding the tables in what a person laid out, whatever the file's format.

`grids` is the way in for a sheet's rows of cells, and `documents` for a text that has prose and headings too.
`choosing` then tells the tables to roll on from whatever else had numbers.
"""
