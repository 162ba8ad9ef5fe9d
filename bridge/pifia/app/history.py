"""A world's history as lines of text, Markdown or JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

from pifia.rules.state import Record
from pifia.store import DataFolder, WorldStore
from pifia_schemas.errors import NotFoundError, suggestion
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack, load_pack
from pifia_schemas.text.plain import one_line
from pifia_schemas.text.resolutions import dice_line, in_one_line

STYLES = ("text", "markdown", "jsonl")


def log_lines(
    folder: DataFolder, world: str | None, style: str, lang: Lang, *, public: bool
) -> Iterator[str]:
    """Only reads the journal, so it works while a bridge is running. `public` leaves out the GM's secrets."""
    with closing(folder.read_journal()) as journal:
        store = WorldStore(journal, _pick(world, journal.worlds()))
        yield from lines_of(
            store.whole_history(), style, lang, load_pack(), heading=store.name, public=public
        )


def lines_of(
    records: Iterable[Record], style: str, lang: Lang, labels: Pack, *, heading: str | None, public: bool
) -> Iterator[str]:
    """Any stretch of a history. `labels` names the rolls, and `heading` goes at the top of Markdown."""
    shown = _for_players(records) if public else records
    if style == "markdown":
        yield from _markdown(lang, labels, heading, shown)
    else:
        yield from (_json(record) if style == "jsonl" else _text(lang, record) for record in shown)


def _pick(world: str | None, worlds: list[str]) -> str:
    if not worlds:
        raise NotFoundError("cli.empty_journal")
    if world is None and len(worlds) > 1:
        raise NotFoundError("errors.which_world", names=", ".join(worlds))
    if world is not None and world not in worlds:
        raise NotFoundError("errors.no_world", name=world, hint=suggestion(world, worlds))
    return world or worlds[0]


def _for_players(records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        if record.resolution.visibility == "public":
            effects = [
                effect.model_copy(update=dict.fromkeys(("before", "after", "max_hp")))
                if effect.kind == "hp"
                else effect
                for effect in record.resolution.effects
            ]
            told = record.resolution.model_copy(update={"effects": effects, "questions": [], "warnings": []})
            yield replace(record, resolution=told)


def _when(record: Record) -> datetime:
    return datetime.fromtimestamp(record.at, UTC).astimezone()


def _marks(lang: Lang, record: Record) -> str:
    marks = {"undone": record.undone, "hidden": record.resolution.visibility != "public"}
    return "".join(f" ({say(lang, f'cli.mark_{name}')})" for name, marked in marks.items() if marked)


def _text(lang: Lang, record: Record) -> str:
    line = in_one_line(record.resolution, lang)
    return f"{_when(record):%Y-%m-%d %H:%M} {line}{_marks(lang, record)}"


def _json(record: Record) -> str:
    fate = {"at": _when(record).isoformat(), "acked": record.acked, "undone": record.undone}
    return json.dumps(record.resolution.model_dump() | fate | {"real_hp": record.real_hp})


def _escape(text: str) -> str:
    inline = re.sub(r"([\\`*_\[\]<>&|~#$])", r"\\\1", one_line(text))
    return re.sub(r"^([0-9]*)([.)+=-])", r"\1\\\2", inline)


def _markdown(lang: Lang, labels: Pack, heading: str | None, records: Iterable[Record]) -> Iterator[str]:
    if heading:
        yield f"# {_escape(heading)}"
    for record in records:
        resolution = record.resolution
        yield f"\n## {resolution.seq}. {_escape(resolution.title)}{_marks(lang, record)}\n"
        dice = dice_line(resolution.rolls, labels, lang)
        yield f"*{_when(record):%Y-%m-%d %H:%M}* {_escape(dice)}\n".replace(" \n", "\n")
        yield _escape(resolution.text)
        if items := [*(e.text for e in resolution.effects), *(q.text for q in resolution.questions)]:
            yield ""
            yield from (f"- {_escape(item)}" for item in items)
