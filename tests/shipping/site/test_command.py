import pytest


@pytest.mark.usefixtures("engine_bundle")
def test_the_command_writes_the_site_and_says_what_to_do_with_it(pifia, site_folder, tmp_path):
    said = pifia("export", "site", "--out", "mi sitio")
    assert (said.status, "any web host" in said.out) == (0, True)
    record = "pifia-files.json"
    assert (tmp_path / "mi sitio" / record).read_bytes() == (site_folder / record).read_bytes()
    # Hosts hide, or refuse to serve, files with such names.
    assert [file for file in site_folder.rglob("*") if file.name[0] in "._" or file.suffix == ".mjs"] == []
