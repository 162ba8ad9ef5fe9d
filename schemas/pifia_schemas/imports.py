"""Importing a GM's documents into the pack in play."""

from typing import Annotated

from pydantic import Field

from pifia_schemas.base import Model, ShortId
from pifia_schemas.console import TableView


class Upload(Model):
    name: ShortId
    base64: str


class ImportQuery(Model):
    """Without `save` it only shows how the files are read. `like` pairs them with the tables in play."""

    files: Annotated[list[Upload], Field(min_length=1, max_length=50)]
    like: bool = False
    split_columns: bool = False
    save: bool = False


class ImportResult(Model):
    tables: dict[str, TableView]
    notices: list[str]


METHODS: dict[str, tuple[type[Model], type[Model]]] = {"import_tables": (ImportQuery, ImportResult)}
