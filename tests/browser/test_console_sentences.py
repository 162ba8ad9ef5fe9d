"""The forms of the Tables tab: they say all that a pack can, and never lose what the GM has typed."""

import pytest
from playwright.sync_api import expect

from pifia_schemas.pack import load_pack
from pifia_schemas.pack.parts import read_part
from tests.browser.chromium import eventually, press
from tests.browser.console import Console
from tests.browser.sentences import Sentences
from tests.sentences.packs import SOURCES, load, own_paths

HOUSE = """extends = "d20"

[tables.cuts]
name = "Cuts"
on = ["melee-critical"]
who = "target"
roll = "1d6"
rows.1-3.text = { es = "Un rasguño.", en = "A nick." }
rows.4-6.text = "A gash."
"""
# Types each blank out again, and names any value of the draft that has no blank on the page.
RETYPED = """async (paths) => {
    const { partEditor } = await import("/console/sentences/editor.mjs");
    const { link } = await import("/console/bridge.mjs");
    const leaves = (value, place) => typeof value === "object" && value !== null && !("en" in value)
        ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${place}.${key}`))
        : value === true || /[.](as|written)$/.test(place) ? [] : [place];
    const retype = async (path) => {
        let reviewed = () => {};
        const editor = await partEditor({ path, onChange: (parts) => reviewed(parts) });
        document.body.append(editor.element);
        const blanks = [...editor.element.querySelectorAll("input, textarea, select")];
        const enter = (blank, value) => {
            blank.value = value;
            blank.dispatchEvent(new Event(blank.matches("select") ? "change" : "input"));
        };
        for (const blank of blanks.filter(({ type }) => type !== "checkbox")) {
            const shown = blank.value;
            if (!blank.matches("select")) enter(blank, `${shown}?`);
            enter(blank, shown);
        }
        const parts = await new Promise((resolve) => (reviewed = resolve));
        const { draft } = await link.call("form", { path });
        const isShown = (place) => blanks.some(({ name }) => place === name || place.startsWith(`${name}.`));
        editor.dispose();
        editor.element.remove();
        return [parts?.map(({ value }) => value), leaves(draft.node, "node").filter((at) => !isShown(at))];
    };
    const found = [];
    for (let at = 0; at < paths.length; at += 8) {
        found.push(...(await Promise.all(paths.slice(at, at + 8).map(retype))));
    }
    return found;
}"""
VERSIONS = """async (paths) => {
    const { link } = await import("/console/bridge.mjs");
    return (await link.call("parts", { paths })).parts.map(({ version }) => version);
}"""


@pytest.fixture
def own(process):
    file = process.data / "packs" / "classic.toml"
    file.parent.mkdir(parents=True)
    file.write_text(HOUSE, "utf-8")
    return file


@pytest.fixture
def console(pages, process, own):
    return Console(pages, process.start())


def edit(console, totals):
    console.go("Tables").press(f"Edit: {totals}")
    form = Sentences(console.page)
    expect(form.blank("Range")).to_have_value(totals.replace("–", "-"))
    return form


def saved(own, *path):
    return read_part(load_pack(own), path).value


def test_every_part_of_every_pack_and_recipe_comes_back_from_its_form_as_it_was(console, own):
    console.shows("Connected")
    for name, text in SOURCES.items():
        pack, paths = load(text), own_paths(name)
        kept = [["labels", path[1]] if path[0] == "attributes" else path for path in paths]
        parts = [read_part(pack, path) for path in kept]
        own.write_text(text, "utf-8")
        eventually(lambda kept=kept: console.page.evaluate(VERSIONS, kept), [part.version for part in parts])
        assert console.page.evaluate(RETYPED, paths) == [[[part.value], []] for part in parts], name


def test_a_row_is_composed_with_no_syntax_and_invents_a_condition(console, own):
    form = edit(console, "1–3").fill("What is read out", "A long line.")
    blow = form.add_step("Takes damage").choose("Type of damage", "fire")
    expect(blow.blank("Who").locator(":checked")).to_have_text("The target")
    press(blow.scope, "Pick or build: Amount")
    console.page.get_by_label("Added to it").check()
    assert console.violations() == []
    blow.pick("twice the hit")
    expect(blow.blank("Amount")).to_have_value("1d6 + [the hit's damage] × 2")
    blow.add_clause("only if …", "somebody has the tag …")
    console.page.keyboard.type("undead")

    save = form.add_step("Makes a save").choose("Save", "Constitution save").fill("Number to reach", "15")
    wound = save.add_step("Gets a condition", "Add a step for a failure")
    wound.choose("Condition", "a new condition…")
    console.page.keyboard.type("Open wound")
    drip = form.invention().add_step("Takes damage", "Add a step for the turn's start").fill("Amount", "1d4")
    expect(drip.blank("Who").locator(":checked")).to_have_text("The bearer")
    expect(wound.blank("Condition").locator(":checked")).to_have_text("Open wound")
    save.add_clause("Move it up")
    press(form.scope, "Remove: Makes a save")
    expect(form.invention().scope).to_have_count(0)
    press(form.scope, "Put back what I removed")
    assert console.violations() == []

    console.page.set_viewport_size({"width": 360, "height": 740})
    assert console.page.evaluate("document.documentElement.scrollWidth") <= 360
    form.save()
    failed = [{"do": "condition", "name": "open_wound"}]
    assert saved(own, "tables", "cuts", "rows", "1-3") == {
        "text": {"es": "Un rasguño.", "en": "A long line."},
        "steps": [
            {"do": "check", "name": "con_save", "add": "@self.con_save", "at_least": 15, "failed": failed},
            {"do": "damage", "amount": "1d6+@damage*2", "type": "fire", "if": ["target.tag.undead"]},
        ],
    }
    assert saved(own, "conditions", "open_wound") == {
        "name": "Open wound",
        "on_turn_start": [{"do": "damage", "amount": "1d4"}],
    }


def test_a_mistake_is_shown_at_its_blank_and_a_warning_is_heard_before_saving(console, own):
    form = edit(console, "4–6")
    heal = form.add_step("Heals").fill("Amount", "2d")
    expect(heal.blank("Amount")).to_have_accessible_description(
        "“2d” is not a dice formula such as 1d8+2: it ends too soon."
    )
    heal.fill("Amount", "2d4")
    press(form.scope, "Say more…")
    form.pick("One check for all the steps to share")
    press(form.scope, "Save")
    expect(form.blank("Attribute")).to_have_attribute("aria-invalid", "true")
    expect(form.blank("Attribute")).to_be_focused()
    assert console.violations() == []
    form.choose("Attribute", "a new attribute…")
    console.page.keyboard.type("Grit")
    form.scope.get_by_role("button", name="Save", exact=True).dblclick()
    console.shows("Not saved yet: there is a warning")
    console.shows("No step depends on this check")
    assert own.read_text("utf-8") == HOUSE
    form.save("Save anyway")
    assert saved(own, "tables", "cuts", "rows", "4-6", "check") == {"attribute": "grit", "at_least": 10}
    assert saved(own, "labels", "grit") == "Grit"


def test_a_draft_outlives_another_pencil_a_reload_and_a_save_from_another_tab(console, own):
    form = edit(console, "4–6").fill("What is read out", "Mine.")
    form.add_step("Gets a condition")
    edit(console, "1–3").fill("What is read out", "To be given up.")
    console.page.reload()
    edit(console, "1–3")
    press(form.scope, "Discard the draft")
    expect(form.blank("What is read out")).to_have_value("A nick.")
    form.fill("What is read out", "Second thoughts.")
    form.scope.get_by_role("button", name="Cancel").dblclick()
    press(form.scope, "Keep editing")
    expect(form.blank("What is read out")).to_have_value("Second thoughts.")
    press(form.scope, "Cancel")
    press(form.scope, "Discard them")
    edit(console, "4–6").choose("Condition", "Prone")
    console.shows("This is your unsaved draft.")

    theirs = HOUSE.replace("A gash.", "Theirs.")
    own.write_text(theirs, "utf-8")
    eventually(
        lambda: console.page.evaluate(VERSIONS, [["tables", "cuts", "rows", "4-6"]]),
        [read_part(load(theirs), ["tables", "cuts", "rows", "4-6"]).version],
    )
    press(form.scope, "Save")
    console.page.get_by_text("See the other version").click()
    expect(form.scope.locator(".theirs textarea")).to_have_value("Theirs.")
    assert (own.read_text("utf-8"), console.violations()) == (theirs, [])
    form.save("Save mine in its place")
    mine = {"text": "Mine.", "steps": [{"do": "condition", "name": "prone"}]}
    assert saved(own, "tables", "cuts", "rows", "4-6") == mine
    assert console.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('.draft.'))") == []
