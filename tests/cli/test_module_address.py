"""`pifia export foundry-module --url`."""

import json
import zipfile

import pytest


def manifest_in(folder):
    with zipfile.ZipFile(folder / "pifia.zip") as module:
        return json.loads(module.read("module.json"))


def test_a_base_gives_the_module_its_addresses_and_a_manifest_beside_it(pifia, tmp_path):
    plain, published = tmp_path / "plain", tmp_path / "published"
    assert pifia("export", "foundry-module", "--out", plain).status == 0
    result = pifia("export", "foundry-module", "--out", published, "--url", "https://example.org/games/")

    assert "https://example.org/games/module.json" in result.out
    assert [file.name for file in plain.iterdir()] == ["pifia.zip"]
    assert json.loads((published / "module.json").read_bytes()) == manifest_in(published)
    assert manifest_in(published) == manifest_in(plain) | {
        "manifest": "https://example.org/games/module.json",
        "download": "https://example.org/games/pifia.zip",
    }


@pytest.mark.parametrize(
    "base",
    [
        *("", "example.org/pifia", "ftp://example.org", "https://", "http://[", "https://example.org:port"),
        *("https://example.org/a b", "https://example.org/?v=1", "https://gm:word@example.org"),
        *("https://example.org/module.json", "https://example.org/pifia.zip"),
    ],
)
def test_a_bad_base_gets_a_sentence_and_nothing_is_written(pifia, tmp_path, base):
    result = pifia("export", "foundry-module", "--out", tmp_path / "out", "--url", base)
    assert result.status != 0
    assert "--url must be the address of the folder" in result.err
    assert not (tmp_path / "out").exists()
