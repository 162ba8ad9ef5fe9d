"""Every bundle holds all that its scripts import, and no scripts import each other in a circle."""

import posixpath
import re
from graphlib import CycleError, TopologicalSorter

import pytest

from pifia.console import console_files
from pifia_exporters.foundry.module import module_files
from pifia_exporters.roll20.bundle import roll20_files
from tests.support.game import CLASSIC

# Static, bare and dynamic imports, and those of types in JSDoc.
IMPORT = re.compile(r'\b(?:from|import)\s*\(?"(\.{1,2}/[^"]+)"')
BUNDLES = {"console": console_files, "foundry": module_files, "roll20": lambda: roll20_files(CLASSIC, "en")}


def imports_in(bundle):
    def resolved(name, target):
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), target))

    return {
        name: {resolved(name, target) for target in IMPORT.findall(content.decode())}
        for name, content in bundle.items()
        if name.endswith((".mjs", ".js"))
    }


def circle_in(bundle):
    try:
        TopologicalSorter(imports_in(bundle)).prepare()
    except CycleError as error:
        return error.args[1]
    return []


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_is_whole_and_has_no_circle(name):
    bundle = BUNDLES[name]()
    imported = set().union(*imports_in(bundle).values())
    assert imported
    assert imported - set(bundle) == set()
    assert circle_in(bundle) == []


def test_a_circle_is_found_through_any_kind_of_import():
    bundle = {
        "a.mjs": b'import {\n  b,\n} from "./ui/b.mjs";',
        "ui/b.mjs": b'/** @import { C } from "../c.mjs" */',
        "c.mjs": b'await import("./a.mjs");',
    }
    assert set(circle_in(bundle)) == set(bundle)
