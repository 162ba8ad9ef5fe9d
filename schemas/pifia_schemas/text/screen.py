"""All that a GM may want on their screen: each table with when it is used, and the pack's other rules."""

from functools import cache

from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack, load_pack, places
from pifia_schemas.pack.loading import built_in
from pifia_schemas.text.reference import sheets_by_id
from pifia_schemas.text.uses import table_uses
from pifia_schemas.text.views import table_view
from pifia_schemas.trying import Screen, ScreenTable


def gm_screen(pack: Pack, lang: Lang) -> Screen:
    base, tables = _made_from(pack, lang), []
    for name, use in table_uses(pack, lang, base).items():
        view = table_view(pack, name, lang)
        stock = base.tables[name].rows if base and name in base.tables else {}
        unchanged = [key for key, row in pack.tables[name].rows.items() if stock.get(key) == row]
        tables.append(ScreenTable(**dict(view), id=name, standing=use.state, use=use.text, stock=unchanged))
    return Screen(tables=tables, sheets=sheets_by_id(pack, lang))


def _made_from(pack: Pack, lang: Lang) -> Pack | None:
    """The built-in pack that it has most rows of. So it is found whether it was extended or copied."""
    own = _words(pack, lang)
    nearest = max(_built_in_packs(), key=lambda other: len(own & _words(other, lang)))
    return nearest if own & _words(nearest, lang) else None


def _words(pack: Pack, lang: Lang) -> set[tuple[str, str]]:
    """Each row's words, with its table's id."""
    return {(str(place[1]), row.say(lang)) for place, row in places.rows(pack)}


@cache
def _built_in_packs() -> list[Pack]:
    return [load_pack(name) for name in built_in()]
