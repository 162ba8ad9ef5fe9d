"""Runs each command for real. Output that programs read is pinned, and otherwise the status and the files."""

FUMBLES = "2d6,Result\n" + "".join(f"{total},Mishap {total}\n" for total in range(2, 13))


def play(script):
    def command(line, *args, **details):
        script.command(f"{line} --data data", *args, **details)

    command("roll melee-critical --damage 1d8+2 --hp 30 --row 5 --rolled turns=2 --seed 3 --json", "json")
    command("roll melee-fumble --hp 9 --max-hp 30 --row 2 --seed 3 --lang es", "lines")
    command("roll melee-critical --damage 4 --hp 30 --row 3 --seed 3 --json", "json", typed="y\n")
    command("roll critical --pack d20 --row 100 --tag boss --hp 50 --seed 3 --json", "json")
    command("odds melee-critical --damage 2d4 --hp 9 --max-hp 20 --attribute constitution=4 --json", "json")
    command("odds ranged-fumble melee-fumble --magical --thrown --hands-full --tag boss --json", "json")
    for line in ("odds fumble --pack d20", "board movement 9", "board aim 12 2 --target-agility 5"):
        command(line, "lines")
    command("board support 2 3", "lines")
    for line in ("board rules", "secret", "check house-classic.toml", "check --pack d20"):
        command(line)
    command("roll nothing", status=1)
    command("roll --nothing", status=2)

    script.do("write", file="melee-fumble.csv", text=FUMBLES)
    script.command("import melee-fumble.csv --out mine.toml --like classic")
    command("tables melee-fumble --pack mine.toml", "lines")
    script.command("import melee-fumble.csv --out mine.toml", status=1)
    script.command("import melee-fumble.csv --out mine.toml --like d20 --split-columns --force")
    script.command("new")
    command("check house-rules.toml")
    for generation in (12, 13, 14):
        command(f"export foundry --generation {generation} --out v{generation}")
    command("export foundry --compendium --reference reference.json")
    command("export roll20")
    for line in ("export foundry-module", "install foundry Foundry", "--version"):
        script.command(line)
    written = ["v12/melee-fumble.json", "foundry-tables/melee-fumble.json", "reference.json", "roll20"]
    written += ["pifia.zip", "Foundry/Data/modules/pifia/module.json"]
    assert script.do("exists", files=written) == written
