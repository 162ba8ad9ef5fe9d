"""A table as people read it: each row in words, with its chance."""

import fractions

from pifia_schemas.console import Fraction, RowView, TableView
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.values import range_text
from pifia_schemas.text.describe import Describer


def fraction(value: fractions.Fraction) -> Fraction:
    return Fraction(exact=str(value), value=float(value))


def table_view(pack: Pack, table_id: str, lang: Lang) -> TableView:
    table = pack.table(table_id)
    describer, weights = Describer(pack, table, lang), table.weights()
    rows = [
        RowView(
            key=key,
            range=range_text(table.ranges[key]),
            text=row.say(lang),
            mechanics=describer.mechanics(row),
            chance=fraction(fractions.Fraction(weights[key], table.dice.outcomes)),
        )
        for key, row in table.rows.items()
    ]
    return TableView(name=table.name.say(lang), roll=table.roll, rows=rows)
