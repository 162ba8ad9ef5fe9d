import json
import re
import zipfile

import pytest

from pifia_exporters.foundry.module import module_files


def test_the_zip_has_its_manifest_at_the_root_and_all_that_it_names(pifia, tmp_path):
    pifia("export", "foundry-module", "--out", "out")
    with zipfile.ZipFile(tmp_path / "out" / "pifia.zip") as module:
        manifest = json.loads(module.read("module.json"))
        named = [
            *manifest["esmodules"],
            *manifest["styles"],
            *(lang["path"] for lang in manifest["languages"]),
        ]
        assert set(named) <= set(module.namelist())
    assert (manifest["id"], manifest["compatibility"]) == ("pifia", {"minimum": "13"})


def test_the_manifest_states_the_systems_versions_and_shuts_no_other_system_out():
    manifest = json.loads(module_files()["module.json"])
    assert manifest["flags"]["pifia"]["systems"]["pf2e"] == {"minimum": "7", "maximum": "8"}
    assert "dnd5e 5-6 and pf2e 7-8" in manifest["description"]
    assert "relationships" not in manifest


def test_every_sentence_that_the_module_spells_out_exists():
    files = module_files()
    code = b"".join(content for name, content in files.items() if name.endswith(".mjs")).decode()
    assert set(re.findall(r'\bt\("(\w+)"', code)) - set(json.loads(files["lang/es.json"])["PIFIA"]) == set()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    for name in ("FOUNDRY_VTT_DATA_PATH", "XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.mark.parametrize(
    ("platform", "folder"),
    [("win32", "AppData/Local"), ("darwin", "Library/Application Support"), ("linux", ".local/share")],
)
def test_install_finds_foundry_on_each_system(pifia, home, monkeypatch, platform, folder):
    (data := home / folder / "FoundryVTT" / "Data").joinpath("worlds").mkdir(parents=True)
    monkeypatch.setattr("pifia.app.installing.foundry.platform", platform)
    assert pifia("install", "foundry").status == 0
    assert (data / "modules" / "pifia" / "module.json").exists()


def test_install_follows_a_moved_data_path_and_an_update_sweeps_old_files(pifia, home):
    (home / "Partidas ñ" / "Data" / "modules").mkdir(parents=True)
    (home / "app" / "Config").mkdir(parents=True)
    (home / "app" / "Config" / "options.json").write_text(json.dumps({"dataPath": str(home / "Partidas ñ")}))
    pifia("install", "foundry", home / "app")
    module = home / "Partidas ñ" / "Data" / "modules" / "pifia"
    (module / "web").mkdir()
    (module / "web" / "old.mjs").touch()
    pifia("install", "foundry", module.parent)
    assert {f.relative_to(module).as_posix() for f in module.rglob("*") if f.is_file()} == set(module_files())


def test_install_says_where_it_looked_and_spares_what_is_not_ours(pifia, home):
    assert "User Data Path" in pifia("install", "foundry", home).err
    (home / "Data" / "modules" / "pifia").mkdir(parents=True)
    (home / "Data" / "modules" / "pifia" / "notes.txt").touch()
    assert "left alone" in pifia("install", "foundry", home).err


def test_install_takes_a_path_from_the_home_folder(pifia, home, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home / "ana"))
    (home / "ana" / "foundrydata" / "Data" / "worlds").mkdir(parents=True)
    assert "User Data Path" in pifia("install", "foundry", "~nobody at all/foundrydata").err
    assert pifia("install", "foundry", "~/foundrydata").status == 0
    assert (home / "ana" / "foundrydata" / "Data" / "modules" / "pifia" / "module.json").exists()


@pytest.mark.parametrize("inside", ["worlds", "modules", "systems"])
def test_install_refuses_a_folder_that_only_looks_like_foundrys(pifia, home, inside):
    (home / "project" / inside / "mine").mkdir(parents=True)
    for given in (home / "project", home / "project" / inside):
        assert "User Data Path" in pifia("install", "foundry", given).err
    assert [path.name for path in (home / "project").rglob("*")] == [inside, "mine"]


def test_install_knows_a_data_folder_of_another_name_by_its_worlds(pifia, home):
    (home / "share" / "worlds" / "cave").mkdir(parents=True)
    (home / "share" / "worlds" / "cave" / "world.json").write_text('{"id": "cave"}')
    assert pifia("install", "foundry", home / "share").status == 0
    assert (home / "share" / "modules" / "pifia" / "module.json").exists()
