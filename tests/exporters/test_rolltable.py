import json
import re

import pytest

from pifia_exporters.foundry import documents
from pifia_exporters.foundry.rolltable import rolltables
from pifia_schemas.errors import PifiaError
from tests.support.game import CLASSIC, house_rules
from tests.support.node import node


def read_all(folder):
    return {file.name: json.loads(file.read_text("utf-8")) for file in sorted(folder.glob("*.json"))}


@pytest.mark.parametrize(
    ("generation", "stamp", "wording"),
    [(12, "12.331", "text"), (13, "13.341", "description"), (14, "13.341", "name")],
)
def test_each_table_is_a_file_with_true_ranges_and_weights(pifia, tmp_path, generation, stamp, wording):
    outcome = pifia("export", "foundry", "--out", "out", "--generation", generation)
    assert "Import Data" in outcome.out.splitlines()[-1]
    tables = read_all(tmp_path / "out")
    assert list(tables) == sorted(f"{table_id}.json" for table_id in CLASSIC.tables)
    for name, table in tables.items():
        results = table["results"]
        assert (table["formula"], table["_stats"]["coreVersion"]) == ("2d6", stamp)
        assert [result["range"] for result in results] == [[n, n] for n in range(2, 13)]
        assert [result["weight"] for result in results] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
        flags = results[0]["flags"]["pifia"]
        assert json.loads(flags.pop("rules"))["mechanics"]["steps"]
        assert flags == {"table": name.removesuffix(".json"), "row": 2, "key": "2"}
        assert all(result[wording] for result in results)


def test_ids_are_distinct_and_never_change():
    tables = rolltables(CLASSIC, "es").values()
    ids = [document["_id"] for table in tables for document in (table, *table["results"])]
    assert len(set(ids)) == 48
    assert ids[:2] == ["AjrDtwopoSCC0LsS", "raeJEcWQK44UQicj"]


def test_dice_are_links_and_a_redirect_is_spelled_out():
    rows = [result["description"] for result in rolltables(CLASSIC, "en")["melee-fumble"]["results"]]
    assert "Weapon stuck ([[/r 1d3]] turns)" in rows[8]
    for redirecting in (rows[2], rows[3]):
        assert "arms wheeling to stay upright. The attacker gets Off balance (1 turn)." in redirecting


@pytest.mark.parametrize(("generation", "field"), [(12, "text"), (13, "description")])
def test_a_gms_text_stays_text(generation, field):
    pack = house_rules('tables.melee-fumble.rows.12.text = "<img src=x> [[99]] @UUID[Macro.x] & 2d4"')
    html = rolltables(pack, "en", generation)["melee-fumble"]["results"][-1][field]
    assert "&lt;img src=x&gt;" in html
    assert re.findall(r"\[\[.*?]]|@\w+\[", html) == ["[[/r 2d4]]"]


def test_an_invalid_document_is_never_written(pifia, tmp_path, monkeypatch):
    table = rolltables(CLASSIC, "en")["melee-fumble"]
    table["results"][0]["weight"] = 0
    with pytest.raises(PifiaError, match=r"results\[0\]\.weight"):
        documents.validated(table, "table13")
    monkeypatch.setattr("pifia_exporters.foundry.rolltable.document_id", lambda *parts: "short")
    assert pifia("export", "foundry", "--out", "out").status == 1
    assert not (tmp_path / "out").exists()


def test_the_reference_goes_outside_the_tables_folder(pifia, tmp_path):
    assert pifia("export", "foundry", "--out", "out", "--reference", "out/rules.json").status == 1
    assert pifia("export", "foundry", "--out", "out", "--reference", "rules.json").status == 0
    movement = read_all(tmp_path)["rules.json"]["pages"][0]
    assert "<tr><td>8–11</td><td>5</td><td>2</td></tr>" in movement["text"]["content"]


@pytest.mark.parametrize("generation", [12, 13])
def test_foundrys_own_cli_compiles_the_sources_and_gives_them_back(pifia, tmp_path, generation):
    pifia("export", "foundry", "--out", "sources", "--compendium", "--generation", generation)
    node(
        """import { compilePack, extractPack } from "@foundryvtt/foundryvtt-cli";
        const [sources, pack, extracted] = process.argv.slice(1);
        await compilePack(sources, pack);
        await extractPack(pack, extracted);""",
        *(tmp_path / name for name in ("sources", "pack", "extracted")),
    )
    sources, extracted = (
        {t["_id"]: t for t in read_all(tmp_path / n).values()} for n in ("sources", "extracted")
    )
    assert len(extracted) == 4
    assert extracted == sources
