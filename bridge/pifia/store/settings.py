"""The choices that the GM makes in the console."""

from pathlib import Path
from typing import Literal, Self

from pydantic import ValidationError

from pifia.store import files
from pifia_schemas.base import MEGABYTE, Model
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Lang
from pifia_schemas.pack.loading import DEFAULT


class Settings(Model):
    format: Literal[1] = 1
    lang: Lang | None = None
    set_up: bool = False
    pack: str = DEFAULT

    @classmethod
    def load(cls, file: Path) -> Self:
        if not files.exists(file):
            return cls()
        try:
            return cls.model_validate_json(files.read_text(file, MEGABYTE))
        except ValidationError:
            raise InvalidError("errors.bad_settings", file=file) from None

    def save(self, file: Path) -> None:
        files.write(file, self.model_dump_json(indent=2) + "\n")
