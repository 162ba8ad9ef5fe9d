"""From a draft to what is saved: new things, wrong values, and warnings."""

from copy import deepcopy

import pytest

from pifia.app.sentences.amounts import amounts
from pifia.app.sentences.grammar import ROOTS
from pifia.app.sentences.opening import open_form
from pifia.app.sentences.reviewing import review
from pifia.app.sentences.scope import Scope
from pifia_schemas.errors import InvalidError, NotFoundError
from pifia_schemas.lang import LANGS, catalogue
from pifia_schemas.pack.parts import read_part, with_parts
from pifia_schemas.sentences import Draft, FormQuery
from tests.sentences.packs import load

PACK = load("""extends = "d20"
[tables.cuts]
name = "Cuts"
roll = "1d6"
who = "target"
rows.1-2.text = { es = "Un rasguño.", en = "A nick." }
rows.1-2.name = { es = "Roce", en = "Graze" }
rows.3-4.text = "A gash."
""")
ROW = ["tables", "cuts", "rows", "3-4"]


class Filling:
    """A form, filled in as a client would."""

    def __init__(self, path=ROW, lang="en", **query):
        self.lang, self.form = lang, open_form(PACK, FormQuery(path=path, **query), lang)
        self.draft = self.form.draft.model_dump()
        self.node = self.draft["node"]

    def new(self, sentence, section=None, **blanks):
        grammar = self.form.grammars[section or self.form.section]
        return deepcopy(grammar.sentences[sentence].start) | blanks

    def step(self, sentence, **blanks):
        self.node["steps"].append(self.new(sentence, **blanks))
        return self

    def invent(self, section, **blanks):
        node = self.new(self.form.grammars[section].root, section, **blanks)
        self.draft["invented"].append({"section": section, "node": node})
        return {"invented": len(self.draft["invented"]) - 1}

    def review(self):
        return review(PACK, Draft.model_validate(self.draft), self.lang)

    def saved(self):
        found = self.review()
        assert found.parts, found.problems
        return {".".join(part.path): part.value for part in found.parts}

    def problems(self):
        return [(problem.place, problem.kind, problem.text) for problem in self.review().problems]


def test_a_condition_is_invented_from_within_a_step():
    form = Filling()
    drip = form.new("damage", "conditions", amount="1d4 + [the condition's value]", type={"new": "Ácido"})
    form.invent("conditions", name="Given up")
    form.step("inflict", name=form.invent("conditions", name="Bleeding", on_turn_start=[drip]), value="2")
    assert form.problems() == [
        ("invented.1.node.name", "remark", "The pack already has another of this name.")
    ]
    saved = form.saved()
    assert saved.pop("settings.damage_types")[-2:] == ["bleed", "acido"]
    assert saved == {
        "tables.cuts.rows.3-4": {
            "text": "A gash.",
            "steps": [{"do": "condition", "name": "bleeding_2", "value": "2"}],
        },
        "conditions.bleeding_2": {
            "name": "Bleeding",
            "on_turn_start": [{"do": "damage", "amount": "1d4+@value", "type": "acido"}],
        },
        "labels.acido": "Ácido",
    }


def test_a_name_that_the_pack_has_is_not_invented_again():
    saved = Filling().step("damage", type={"new": " FIRE "}).saved()
    assert [part["steps"][0]["type"] for part in saved.values()] == ["fire"]


def test_a_new_condition_can_name_itself_and_a_new_list_its_options():
    form = Filling(["conditions", ""])
    form.node |= {"name": "On fire", "on_turn_start": [form.new("remove", name={"invented": "itself"})]}
    assert form.saved()["conditions.on_fire"]["on_turn_start"] == [{"do": "remove", "name": "on_fire"}]
    form = Filling(["lists", ""])
    form.node |= {"name": "Damage", "options": [{"new": "Left eye"}]}
    assert form.saved() == {
        "lists.damage_2": {"options": ["left_eye"]},
        "labels.damage_2": "Damage",
        "labels.left_eye": "Left eye",
    }


def test_a_new_table_attribute_and_row_are_whole():
    table = Filling(["tables", ""])
    table.node |= {"name": "Con", "roll": "2d6"}
    assert table.saved() == {"tables.con_2": {"name": "Con", "roll": "2d6", "rows": {"2-12": {"text": ""}}}}
    attribute = Filling(["attributes", ""])
    attribute.node["name"] = "Good luck"
    assert with_parts(PACK, attribute.review().parts).settings.attributes[-1] == "good_luck"
    row = Filling(["tables", "cuts", "rows", ""])
    assert row.saved() == {"tables.cuts.rows.5": {"text": ""}}
    assert row.problems() == [("node.range", "remark", "No row covers 6. Rolling that does nothing.")]


def test_a_row_moves_with_its_range_and_never_takes_anothers_place():
    form = Filling()
    form.node["range"] = "01 – 02"
    assert form.saved() == {"tables.cuts.rows.1-2_2": {"text": "A gash."}, "tables.cuts.rows.3-4": None}
    assert ("node.range", "warning", "More than one row covers 1-2. They all apply.") in form.problems()


def test_a_translation_is_kept_unless_the_text_is_emptied():
    form = Filling(["tables", "cuts", "rows", "1-2"], "es")
    form.node["text"]["es"], form.node["name"]["es"] = "Un corte.", ""
    saved = form.saved()["tables.cuts.rows.1-2"]
    assert (saved["text"], "name" in saved) == ({"es": "Un corte.", "en": "A nick."}, False)


def test_the_subjects_name_is_shown_in_words():
    form = Filling(["questions", "hit"], "es")
    assert form.node["text"]["es"] == "Repite el ataque: ¿supera la CA de [su nombre]?"
    form.node["text"] = "¿Cae [su nombre]?"
    assert form.saved()["questions.hit"]["text"] == "¿Cae {token}?"


def test_proposed_steps_bring_only_what_they_still_need():
    dazed = {"name": "Dazed", "modifiers": {"wits": -1}}
    needs = {"conditions": {"dazed": dazed, "spare": {"name": "Spare"}}, "labels": {"wits": "Wits"}}
    form = Filling(value={"text": "Ow.", "steps": [{"do": "condition", "name": "dazed"}]}, needs=needs)
    assert "Dazed" in [option.label for option in form.form.vocabularies["condition"].options]
    assert list(form.saved()) == ["tables.cuts.rows.3-4", "conditions.dazed", "labels.wits"]
    form.node["steps"] = []
    assert list(form.saved()) == ["tables.cuts.rows.3-4"]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("[The Hit's Damage]×2", "@damage*2"),
        ("2d([las caras del dado del arma])", "2d(@weapon.faces)"),
        ("10 + @attacker.level", "10+@attacker.level"),
        ("[the target’s AC] - [their maximum HP]", "@target.ac-@self.max_hp"),
        ("[the attacker's Good luck]", "@attacker.good_luck"),
    ],
)
def test_a_formula_is_read_in_words_or_as_typed(typed, written):
    saved = Filling().step("damage", amount=typed).saved()
    assert saved["tables.cuts.rows.3-4"]["steps"][0]["amount"] == written


@pytest.mark.parametrize("lang", LANGS)
def test_every_piece_of_a_formula_on_offer_can_be_saved(lang):
    form = Filling(lang=lang).step("save", name="con_save")
    pieces = [option.value for group in amounts(Scope(PACK, lang, "rows")) for option in group.options]
    for piece in pieces:
        amount = piece.replace("{old}", "1d4 + 1").replace("…", "Luck")
        form.node["steps"][0]["failed"] = [form.new("damage", amount=amount)]
        assert form.saved()


@pytest.mark.parametrize(
    ("sentence", "blanks", "place", "text"),
    [
        ("damage", {"amount": " "}, "amount", "Fill this in."),
        ("damage", {"amount": "1d"}, "amount", "“1d” is not a dice formula such as 1d8+2: it ends too soon."),
        ("damage", {"amount": "[the hit's damage] +"}, "amount", "“[the hit's damage] +” is not a dice"),
        ("damage", {"amount": "[luck]"}, "amount", "“luck” is not an amount that Pifia knows."),
        ("damage", {"amount": "[their …]"}, "amount", "Type the attribute's name"),
        ("damage", {"amount": "[the margin]"}, "amount", "The margin can be used only in the steps that"),
        ("damage", {"type": {"new": ""}}, "type", "Fill this in."),
        ("hit", {"times": "101"}, "times", "This must be at most 100."),
        ("inflict", {}, "name", "Fill this in."),
        ("inflict", {"name": "gone"}, "name", "That condition no longer exists."),
        ("inflict", {"name": "prone", "turns": ""}, "turns", "Fill this in."),
        ("kill", {"if": [{"as": "has_tag", "holder": "", "tag": ""}]}, "if.0.tag", "Fill this in."),
        ("kill", {"if": [{"as": "check_failed"}]}, "if", "There is no row's check to fail here."),
        ("kill", {"if": [{"as": "typed", "entry": "3 >"}]}, "if.0", "“3 >” is not a dice formula"),
    ],
)
def test_a_wrong_value_is_said_at_its_blank(sentence, blanks, place, text):
    form = Filling().step(sentence, **blanks)
    [(at, _, said)] = form.problems()
    assert (at, said[: len(text)], form.review().parts) == (f"node.steps.0.{place}", text, None)


def test_all_wrong_blanks_are_said_at_once_in_the_gms_language():
    form = Filling(lang="es")
    twice = [form.new("modifier_change", "conditions", name="ac") for _ in range(2)]
    form.step("inflict", name=form.invent("conditions", name="Abollado", modifiers=twice))
    assert form.problems() == [("invented.0.node.modifiers.1.name", "mistake", "Esto ya está en la lista.")]
    form.node |= {"range": "4-3", "see": form.new("see", row="1,5")}
    assert [place for place, _, _ in form.problems()][:2] == ["node.range", "node.see.row"]


def test_a_check_that_no_step_reads_is_warned_of():
    form = Filling()
    form.node["check"] = form.new("row_check", attribute="ac")
    [(place, kind, text)] = form.problems()
    assert (place, kind, text[:29]) == ("node.check", "warning", "No step depends on this check")
    assert form.step("kill", **{"if": [{"as": "check_failed"}]}).problems() == []


def test_no_message_that_a_form_can_show_speaks_of_a_files_keys():
    only_of_files = {"amount_or_times", "one_goal", "needs_score", "no_wording"}
    spelled = {key for key, said in catalogue("pack").items() if any(mark in said["en"] for mark in "_@=")}
    lacking = {key for key in spelled - only_of_files if f"plain-{key}" not in catalogue("sentences")}
    assert {key for key in lacking if not key.startswith("at_")} == set()


def test_a_review_says_when_the_part_has_changed_meanwhile():
    form = Filling()
    assert form.review().version == form.draft["version"]
    changed = with_parts(PACK, [read_part(PACK, ROW).model_copy(update={"value": {"text": "Theirs."}})])
    assert review(changed, form.form.draft, "en").version != form.draft["version"]


@pytest.mark.parametrize(
    "blanks",
    [
        {"steps": 3},
        {"steps": [{"as": "dance"}]},
        {"steps": [{"as": "inflict", "name": {"invented": 9}}]},
        {"steps": [{"as": "kill", "who": "nobody"}]},
        {"text": {"en": 1}},
        {"range": None},
    ],
)
def test_a_draft_that_no_form_made_is_refused(blanks):
    form = Filling()
    form.node |= blanks
    with pytest.raises(InvalidError, match="draft can't be read"):
        form.review()


@pytest.mark.parametrize("path", [["format"], ["rows", "1"], ["conditions"], ["tables", "none", "rows", "1"]])
def test_a_path_with_no_form_is_refused(path):
    with pytest.raises(NotFoundError):
        Filling(path)


@pytest.mark.parametrize("section", [name for name in ROOTS if name not in ("settings", "board", "name")])
def test_an_empty_new_part_asks_only_to_be_filled_in(section):
    form = Filling(["tables", "cuts", "rows", ""] if section == "rows" else [section, ""])
    assert {kind for _, kind, _ in form.problems()} == {"remark" if section == "rows" else "missing"}
