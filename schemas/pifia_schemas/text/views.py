"""A table as people read it: when it is rolled, and each row in words, with its chance."""

import fractions

from pifia_schemas.console import Fraction, RowView, TableView
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.tables import Row, Table
from pifia_schemas.pack.values import range_text
from pifia_schemas.text.describe import Describer
from pifia_schemas.text.phrases import sentence


def fraction(value: fractions.Fraction) -> Fraction:
    return Fraction(exact=str(value), value=float(value))


def mechanics(pack: Pack, table: Table, row: Row, lang: Lang) -> str:
    """What the row does, with any row that it redirects to spelled out."""

    def steps(row: Row) -> str:
        return Describer(pack, lang, table.who, row.check).steps(row.steps) if row.steps else ""

    if not row.see:
        return steps(row)
    others = [table.rows[key] for key in table.keys_for(row.see.row)]
    instead = " ".join(f"{other.text.say(lang)} {steps(other)}".strip() for other in others)
    words = Describer(pack, lang, table.who, row.check)
    see = sentence(words.guarded(row.see, words.say("see", row=row.see.row)))
    return f"{steps(row) if row.see.is_guarded else ''} {see[:-1]}: {instead}".strip()


def table_rules(pack: Pack, table: Table, lang: Lang) -> str:
    """When it is chosen, what is added to its roll, and what becomes of a total past its ends."""
    words, sentences = Describer(pack, lang, table.who), []
    if "down" in table.on:
        sentences.append(words.say("rolled_when_down"))
    if table.is_guarded:
        sentences.append(sentence(words.guarded(table, words.say("table_is_used"))))
    if table.add:
        sentences.append(words.say("table_add", add=words.signed(table.add)))
    if table.clamp:
        sentences.append(words.say("table_clamp"))
    return " ".join(sentences)


def table_view(pack: Pack, table_id: str, lang: Lang) -> TableView:
    table = pack.table(table_id)
    words, spread, weights = Describer(pack, lang, table.who), table.spread, table.weights()
    rows = [
        RowView(
            key=key,
            range=range_text(table.ranges[key]),
            text=row.say(lang),
            mechanics=mechanics(pack, table, row, lang),
            chance=fraction(fractions.Fraction(weights[key], spread.outcomes)) if spread else None,
        )
        for key, row in sorted(table.rows.items(), key=lambda item: table.ranges[item[0]].start)
    ]
    rules = table_rules(pack, table, lang)
    if spread and formula(table.add).references:
        rules += f" {words.say('chances_without_add')}"
    return TableView(name=table.name.say(lang), roll=words.expression(table.formula), rows=rows, rules=rules)
