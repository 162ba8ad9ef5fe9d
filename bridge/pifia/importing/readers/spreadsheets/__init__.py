"""xlsx, xls and ods: each sheet is a grid.

Only the cells that hold something are kept. A reader that fills in the rest pays for a stray cell with the
whole sheet, and a native one that runs out of memory ends the process.
"""
