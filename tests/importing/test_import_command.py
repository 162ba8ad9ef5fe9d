import csv
import json
import re
import tomllib
from pathlib import Path

import pytest

from pifia.importing import MAX_BYTES
from pifia_schemas.pack.loading import built_in, load_pack

GAPPED = "d4,Effect\n1-2,Trip\n4,Slip\n"


@pytest.fixture
def imports(pifia):
    def run(text, *options):
        Path("mud.csv").write_text(text, "utf-8")
        return pifia("import", "mud.csv", "--out", "mine.toml", *options)

    return run


def tables(pack="mine.toml"):
    return tomllib.loads(Path(pack).read_text("utf-8"))["tables"]


def test_warnings_go_to_standard_error(imports):
    outcome = imports(GAPPED)
    assert outcome.status == 0
    assert "No row covers 3." in outcome.err
    assert "No row covers" not in outcome.out
    assert tables()["mud"]["rows"] == {"1-2": {"text": "Trip"}, "4": {"text": "Slip"}}


def test_a_pack_is_overwritten_only_by_force(imports):
    Path("mine.toml").write_text("# precious")
    outcome = imports(GAPPED)
    assert outcome.status != 0
    assert "--force" in outcome.err
    assert Path("mine.toml").read_text() == "# precious"
    assert imports(GAPPED, "--force").status == 0
    assert list(tables()) == ["mud"]


def test_a_file_over_the_limit_is_refused(imports):
    outcome = imports(GAPPED.ljust(MAX_BYTES + 1))
    assert outcome.status != 0
    assert "10 MB" in outcome.err
    assert not Path("mine.toml").exists()


def test_rolling_a_gap_says_why_nothing_happens(imports, pifia):
    imports(GAPPED)
    outcome = pifia("roll", "mud", "--pack", "mine.toml", "--row", 3)
    assert outcome.status == 0
    assert "No row of this table covers 3, so nothing happens." in outcome.out


def test_columns_can_be_split(imports):
    imports("d4,Day,Night\n1-4,Trip,Slip\n", "--split-columns")
    assert {table["name"]: table["rows"] for table in tables().values()} == {
        "mud: Day": {"1-4": {"text": "Trip"}},
        "mud: Night": {"1-4": {"text": "Slip"}},
    }


@pytest.mark.parametrize(("options", "dealt"), [((), []), (("--like", "classic"), [15])])
def test_only_a_paired_row_deals_damage(imports, pifia, options, dealt):
    rows = "".join(f"{total},Triple damage number {total}\n" for total in range(2, 13))
    outcome = imports(f"Melee criticals\n2d6,Effect\n{rows}", *options)
    assert ("“Melee criticals” is paired with melee-critical" in outcome.err) == bool(options)
    (table,) = tables()
    rolled = pifia("roll", table, "--pack", "mine.toml", "--row", 11, "--damage", 5, "--hp", 40, "--json")
    assert "Triple damage number 11" in rolled.out
    assert [effect["amount"] for effect in json.loads(rolled.out)["effects"]] == dealt


@pytest.mark.parametrize("generation", [12, 13])
def test_foundry_export_then_import_gives_the_same_ranges_and_text(pifia, generation):
    rows = {
        "1-2": "Take 1d4+1 & <b>more</b> if hp<5 &amp; so on",
        "3": "[[1d6]] @UUID[x]{y} [note] <p></p>",
        "3-4": 'Two\nlines, "quoted"\n\nand a paragraph',
        "6-9": "¡Ñam! 🎲 C:\\dice",
    }
    with Path("mud.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("d8", "Effect"), *rows.items()])
    pifia("import", "mud.csv", "--out", "mine.toml")
    pifia("export", "foundry", "--pack", "mine.toml", "--out", "out", "--generation", generation)
    pifia("import", "out/mud.json", "--out", "again.toml")
    table = tables("again.toml")["mud"]
    assert table["roll"] == "1d8"
    assert [(key, row["text"]) for key, row in table["rows"].items()] == list(rows.items())


PRONE = "Critical hits\nd4,Effect\n1-2,The target is knocked prone. Birds sing.\n3-4,A near thing.\n"


@pytest.mark.parametrize("game", built_in())
def test_the_pack_extends_the_game_that_is_asked_for(imports, game):
    outcome = imports(GAPPED, "--game", game)
    assert (outcome.status, "--game" in outcome.out) == (0, False)
    assert load_pack("mine.toml").conditions == load_pack(game).conditions


def test_the_game_is_classic_or_that_of_like(imports):
    assert "builds on the game classic" in imports(GAPPED).out
    assert load_pack("mine.toml").conditions == load_pack("classic").conditions
    assert imports(GAPPED, "--like", "d20", "--force").status == 0
    assert load_pack("mine.toml").conditions == load_pack("d20").conditions
    outcome = imports(GAPPED, "--like", "classic", "--game", "d20", "--force")
    assert (outcome.status != 0, "can't go with --game d20" in outcome.err) == (True, True)


def test_proposals_are_only_counted_until_they_are_asked_for(imports):
    assert "can propose one effect" in imports(PRONE, "--game", "d20").out
    assert "steps" not in tables()["critical-hits"]["rows"]["1-2"]
    listed = imports(PRONE, "--game", "d20", "--suggest", "--force").out.split("\n")
    assert tables()["critical-hits"]["rows"]["1-2"]["steps"] == [{"do": "condition", "name": "prone"}]
    assert re.fullmatch(r"  1–2 +The target gets Prone\. \(from “.*prone”\)", listed[1])
    assert re.fullmatch(r" +Not read: “.*Birds sing.*”", listed[2])
