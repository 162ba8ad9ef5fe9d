"""Leaving hidden rolls' text out of a live state, and wording it again when the state comes back.

Players' browsers can read what a tabletop keeps. What play needs of a hidden roll stays, as ids and numbers.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from hashlib import sha256
from typing import Any

from pifia.rules.answers import RESUME
from pifia.rules.case import Case
from pifia.rules.draft import Draft
from pifia.rules.instances import Instance
from pifia.rules.running.attempt import Attempt
from pifia.rules.running.view import Nobody
from pifia.rules.state import State
from pifia.store.live import Entry, LiveState, Part
from pifia_schemas.effects import AttributeEffect, ConditionEffect, Effect, HpEffect, ItemEffect, Question
from pifia_schemas.errors import PifiaError
from pifia_schemas.events import AnswerEvent
from pifia_schemas.formulas import Expression, Thrown
from pifia_schemas.lang import LANGS, Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.text.phrases import signed

_WHO_ROLLED = ("attacker", "target", "weapon", "visibility", "context")
_MARK = "#"


def without_hidden_text(parts: Iterable[Part]) -> Iterator[Part]:
    """Warnings and closed questions go from every roll, since they were for the GM alone.

    The entries must come first: they tell which cases are hidden.
    """
    hidden = set[str]()
    for part in parts:
        match part:
            case Entry() if _is_hidden(part):
                hidden.add(part.resolution.origin)
                yield _with(_silenced(part), warnings=[], questions=[])
            case Entry():
                yield _with(part, warnings=[], questions=[])
            case Case() if part.id in hidden:
                yield _masked(part)
            case _:
                yield part


def reworded_entries(state: LiveState, pack: Pack, lang: Lang) -> list[Entry]:
    """A hidden roll says that it was one, and what its effects do."""
    instances = {instance.id: instance for instance in state.instances}

    def reworded(entry: Entry) -> Entry:
        effects = [
            effect.model_copy(update={"text": _effect_in_words(effect, instances, pack, lang)})
            for effect in entry.resolution.effects
        ]
        title, text = say(lang, "keeping.hidden_roll"), say(lang, "keeping.hidden_roll_text")
        return _with(entry, title=title, text=text, effects=effects)

    return [reworded(entry) if _is_hidden(entry) else entry for entry in state.entries]


def reworded_cases(state: LiveState, world: State, pack: Pack, lang: Lang) -> Iterator[Case]:
    """`world` must have the state's events and instances by now, since the questions are asked afresh."""
    hidden = {entry.resolution.origin for entry in state.entries if _is_hidden(entry)}
    words = _words_by_mark(pack) if any(case.id in hidden for case in state.cases) else {}
    for case in state.cases:
        if case.id not in hidden:
            yield case
            continue
        # A sentence that has been edited since the roll is not found, and is left out.
        unmasked = replace(case, pack=_with_words(case.pack, lambda mark: words.get(mark, "…")))
        asked = _ask_again(unmasked, world, lang)
        questions = {key: _worded(old, asked.get(key), lang) for key, old in case.questions.items()}
        yield replace(unmasked, questions=questions)


def _is_hidden(entry: Entry) -> bool:
    return entry.resolution.visibility != "public"


def _with(entry: Entry, **changes: object) -> Entry:
    return entry.model_copy(update={"resolution": entry.resolution.model_copy(update=changes)})


def _silenced(entry: Entry) -> Entry:
    effects = [effect.model_copy(update={"text": ""}) for effect in entry.resolution.effects]
    silent = _with(
        entry, title="", text="", notes=[], rolls=[], row=None, redirected_to=None, effects=effects
    )
    return silent.model_copy(update={"event": {k: v for k, v in entry.event.items() if k in _WHO_ROLLED}})


def _effect_in_words(effect: Effect, instances: dict[str, Instance], pack: Pack, lang: Lang) -> str:
    def words(key: str, **args: object) -> str:
        return say(lang, f"play.{key}", token=effect.token_name, **args)

    match effect:
        case HpEffect():
            return words("hp_back" if effect.amount < 0 else "hp", amount=abs(effect.amount))
        case ConditionEffect():
            instance = instances.get(effect.instance)
            name = instance.name(lang, with_value=False) if instance else effect.condition
            return words(f"condition_{effect.op}", condition=name)
        case AttributeEffect():
            return words(
                "attribute", attribute=pack.label(effect.attribute, lang), delta=signed(effect.delta)
            )
        case ItemEffect():
            return words(f"item_{effect.change}", item=pack.label(effect.item, lang))
    return words(effect.kind)


# A case has its own copy of the row that was rolled. Its steps stay, and each of its sentences becomes a mark
# that finds the sentence again in the pack in play.


def _masked(case: Case) -> Case:
    silent = {"text": "", "title": None, "labels": None}
    questions = {key: question.model_copy(update=silent) for key, question in case.questions.items()}
    return replace(case, pack=_with_words(case.pack, _mark_of), questions=questions)


def _words_by_mark(pack: Pack) -> dict[str, str]:
    known: dict[str, str] = {}
    _map_words(_tables_of(pack), lambda words: known.setdefault(_mark_of(words), words))
    return known


def _mark_of(words: str) -> str:
    return _MARK + sha256(words.encode()).hexdigest()[:12]


def _tables_of(pack: Pack) -> Any:
    return pack.model_dump(include={"tables"}, exclude_defaults=True).get("tables", {})


def _with_words(pack: Pack, change: Callable[[str], str]) -> Pack:
    tables = _map_words(_tables_of(pack), change)
    return Pack.model_validate(
        pack.model_dump(exclude={"tables"}, exclude_defaults=True) | {"tables": tables}
    )


def _map_words(value: Any, change: Callable[[str], str]) -> Any:
    """A pack's sentences are the strings that stand under the name of a language."""
    if isinstance(value, list | tuple):
        return [_map_words(each, change) for each in value]
    if not isinstance(value, dict):
        return value
    mapped = {
        key: change(each) if key in LANGS and isinstance(each, str) else _map_words(each, change)
        for key, each in value.items()
        if key != "attributes"  # Those are a GM's own names, and one may be `en`.
    }
    return value | mapped


def _ask_again(case: Case, world: State, lang: Lang) -> dict[str, Question]:
    """Plays a copy of the case with no new fact, and keeps nothing but the words of what it asks."""
    copy = replace(case, tokens=dict(case.tokens), progress=deepcopy(case.progress), questions={})
    event = AnswerEvent(event_id=case.id, question=case.id, skip=True)
    draft = Draft(event, world, case.pack, _lowest, lang, world.last_seq() + 1, case.context, parent=case.id)
    with suppress(PifiaError, Nobody):
        RESUME[case.kind](Attempt.at(copy, draft))
    return copy.questions


def _lowest(formula: Expression) -> Thrown:
    return Thrown(formula.throw(lambda dice: dice.throw(lambda sides: 1)).total)


def _worded(question: Question, asked_again: Question | None, lang: Lang) -> Question:
    """The tokens' conditions may have changed so that it would not be asked now. It still takes an answer."""
    if asked_again and asked_again.options == question.options:
        return asked_again.model_copy(update={"id": question.id})
    text = say(lang, "keeping.hidden_question", fact=question.fact)
    title = say(lang, "keeping.hidden_roll")
    return question.model_copy(update={"text": text, "title": title, "labels": question.options})
