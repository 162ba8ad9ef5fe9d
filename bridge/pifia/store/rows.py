"""Models as the journal's rows, and back."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple, Self

from pydantic import RootModel

from pifia.rules.case import Case
from pifia.rules.instances import Instance
from pifia.rules.state import Record
from pifia.store.journal import Journal
from pifia.store.upgrades import case_from_format_1, instance_from_format_1
from pifia_schemas.base import Model
from pifia_schemas.effects import Resolution

FORMAT = 2
"""Of the instances and cases that are written now. Each row keeps its own."""

_RealHp = RootModel[dict[str, int]]
_START_OF_1970 = datetime(1970, 1, 1)


class _StoredCase(Model):
    case: Case


class InstanceRow(NamedTuple):
    """Its flags are `int`, because sqlite3 searches for an adapter for each `bool`."""

    id: str
    token: str
    live: int
    blocks: str
    body: str
    affects_rolls: int
    on_another_clock: int

    @classmethod
    def of(cls, instance: Instance) -> Self:
        return cls(
            instance.id,
            instance.token,
            int(instance.live),
            " ".join(instance.rule.blocks),
            dump(instance, exclude_defaults=True),
            int(instance.affects_rolls),
            int(instance.on_another_clock),
        )


def dump(model: Model, **options: Any) -> str:
    """`model_dump_json`, without its dozen other options, each of which a roll would pay for."""
    return model.__pydantic_serializer__.to_json(model, **options).decode()


def dump_case(case: Case) -> str:
    return dump(_StoredCase.model_construct(case=case), exclude_defaults=True)


@lru_cache(maxsize=64)
def load_instance(journal: Journal, format_: int, body: str) -> Instance:
    """The same few are read for roll after roll, and the same text always makes the same instance."""
    return journal.load(Instance, body if format_ > 1 else _upgraded(body, instance_from_format_1))


def load_case(journal: Journal, format_: int, body: str) -> Case:
    return journal.load(_StoredCase, body if format_ > 1 else _upgraded(body, case_from_format_1)).case


def load_record(journal: Journal, body: str, at: float, real_hp: str, *flags: int) -> Record:
    resolution = _dated(journal.load(Resolution, body), at)
    return Record(resolution, at, journal.load(_RealHp, real_hp).root, *map(bool, flags))


def timestamp(seconds: float) -> str:
    """A Resolution's `at`."""
    whole, milliseconds = divmod(round(seconds * 1e6) // 1000, 1000)
    return f"{_to_the_second(whole)}.{milliseconds:03}Z"


@lru_cache(maxsize=1)
def _to_the_second(seconds: int) -> str:
    return (_START_OF_1970 + timedelta(seconds=seconds)).isoformat()


def _dated(resolution: Resolution, at: float) -> Resolution:
    """What release 0.1 recorded has its time only in the journal's column."""
    return resolution if resolution.at else resolution.model_copy(update={"at": timestamp(at)})


def _upgraded(body: str, upgrade: Callable[[str], str]) -> str:
    try:
        return upgrade(body)
    except (ValueError, LookupError, TypeError):
        return body  # It is damaged, which loading it will find and explain.
