"""Packs too large to load between two rolls."""

HEAD = """extends = "classic"
name = "{name}"

[tables.large]
name = "Large"
roll = "1d{rows}"
who = "target"
"""
ROW = """
[tables.large.rows.{0}]
text = "Row {0}: the blade glances off a buckle, and bites deep into the arm."
steps = [{{ do = "damage", times = 2 }}]
"""


def dense_pack(rows, steps, name="Dense"):
    """It takes far longer to read than its size suggests, since no two of its formulas are the same."""
    lines = []
    for row in range(1, rows + 1):
        written = ",".join(f'{{do="damage",amount="{step + 1}d6+{row}"}}' for step in range(steps))
        lines.append(f'rows.{row}={{text="Ouch.",steps=[{written}]}}\n')
    return HEAD.format(name=name, rows=rows) + "".join(lines)


def large_pack(rows=9000, name="Large"):
    """The classic pack and the table `large`. The default is 1.3 MB."""
    return HEAD.format(name=name, rows=rows) + "".join(ROW.format(number) for number in range(1, rows + 1))
