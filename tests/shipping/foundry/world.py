"""The fake Foundry with the standalone module in it."""

import gzip
import json
from base64 import b64decode, b64encode

from tests.browser.chromium import eventually
from tests.browser.foundry import Foundry


class StandaloneFoundry(Foundry):
    """No bridge runs unless a test starts one. The rigged pack arrives as the world's copy."""

    patience_ms = 90_000

    def __init__(self, pages, process, folder, generation, module):
        super().__init__(pages, process, folder, generation)
        self.module = module
        self.is_new_world = False

    def install(self, settings):
        if self.is_new_world:
            return dict(self.module), settings
        pack = b64encode(gzip.compress((self.folder / "rigged.toml").read_bytes())).decode()
        copy = {"kept": {"keeper": "another computer"}, "kept_pack": {"built_in": "classic", "base64": pack}}
        return dict(self.module), copy | settings

    def pair(self, user):
        return {}

    def use_module(self, files):
        self.site.files = files

    def stored(self, key):
        """The latest value of one of the module's world settings."""
        texts = [entry["text"] for entry in self.site.log if entry.get("name") == f"pifia.{key}"]
        return json.loads(texts[-1]) if texts else {}

    def live_state(self):
        parcel = self.stored("kept").get("base64")
        return json.loads(opened(parcel)) if parcel else {"entries": []}

    def has_kept(self, events):
        """Waits until the world's copy has that many events, with none of them still to apply."""

        def settled():
            entries = self.live_state()["entries"]
            return len(entries), any(entry["pending"] for entry in entries)

        eventually(settled, (events, False))


def opened(parcel):
    return gzip.decompress(b64decode(parcel)).decode()
