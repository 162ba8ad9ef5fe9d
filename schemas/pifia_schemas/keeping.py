"""A world's live state and its pack, as a tabletop keeps them so that another Pifia can carry on."""

from pydantic import Field

from pifia_schemas.base import Model, ShortId
from pifia_schemas.protocol import Empty


class KeptState(Model):
    """Clients store it as it is. `keeper` names the data folder that it came out of."""

    keeper: ShortId
    base64: str = Field(description="Gzipped JSON, with no text of any hidden roll.")


class KeptPack(Model):
    """The GM's changes to the pack `built_in`, or a whole pack if that is null."""

    built_in: ShortId | None = None
    base64: str = Field(description="Gzipped TOML.")


class PutBack(Model):
    """`keeper` is the state's. What came out of this very data folder is no news to it, and is ignored."""

    keeper: ShortId
    state: str | None = Field(default=None, description="The `base64` that `take_out` gave.")
    pack: KeptPack | None = None


class CarriedOn(Model):
    """`note` is a sentence for the GM, if the pack in play has changed or could not."""

    note: str | None = None


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "take_out": (Empty, KeptState),
    "take_out_pack": (Empty, KeptPack),
    "put_back": (PutBack, CarriedOn),
}
