"""Random TOML: documents, changes to them, and the many ways in which a person may lay one out."""

import json
from itertools import count

KEYS = ["a", "b", "c", "steps", "1-4", "a.b", "ñ #", ""]
PLAIN = [0, 1, -7, 2.5, True, False, "", "x", "# no note", 'a "b" ]}', "it's\ntwo", "\\", "[t]\nk = 1", "é🎲"]


def value(random, depth):
    kind = random.random() if depth else 0
    if kind < 0.4:
        return random.choice(PLAIN)
    if kind < 0.7:
        return table(random, depth - 1)
    item = table if kind < 0.9 else value
    return [item(random, depth - 1) for _ in range(random.randrange(4))]


def table(random, depth):
    return {key: value(random, depth) for key in random.sample(KEYS, random.randrange(5))}


def changed(random, old):
    if random.random() < 0.12:
        return value(random, 2)
    if isinstance(old, dict):
        return changed_table(random, old)
    if not isinstance(old, list):
        return old
    new = [changed(random, item) for item in old if random.random() < 0.85]
    if random.random() < 0.4:
        new.insert(random.randint(0, len(new)), table(random, 2))
    if random.random() < 0.3:
        random.shuffle(new)
    return new


def changed_table(random, old):
    new = {key: changed(random, inner) for key, inner in old.items() if random.random() < 0.9}
    return new | (table(random, 2) if random.random() < 0.2 else {})


class Author:
    """Writes a document in a style of its own, with numbered notes wherever a comment may stand."""

    def __init__(self, random):
        self.random, self.numbers = random, count()

    def write(self, document):
        entries, blocks = self.body(document, ())
        return self.notes() + entries + "".join(blocks) + self.notes()

    def maybe(self, text, chance=0.3):
        return text if self.random.random() < chance else ""

    def note(self):
        return self.maybe(f" # note {next(self.numbers)}; it's \"[x] = {{")

    def notes(self):
        return "".join(f"{self.note()}\n" for _ in range(self.random.randrange(3)))

    def keys(self, path):
        def spelled(key):
            bare = [key] * 4 if key.isascii() and key.replace("-", "").isalnum() else []
            return self.random.choice([*bare, f"'{key}'", json.dumps(key)])

        return self.random.choice([".", ".", " . "]).join(map(spelled, path))

    def body(self, values, path, prefix=()):
        """A table's entries, and the blocks under headers that must come after them."""
        entries, groups = "", []
        for key, inner in values.items():
            style = self.random.random()
            is_array = inner and isinstance(inner, list) and all(isinstance(each, dict) for each in inner)
            if isinstance(inner, dict) and style < 0.4:
                groups.append(self.section(inner, (*path, key)))
            elif is_array and style < 0.6:
                groups.append([b for each in inner for b in self.section(each, (*path, key), "[[{}]]")])
            elif isinstance(inner, dict) and inner and style < 0.7:
                dotted, blocks = self.body(inner, (*path, key), (*prefix, key))
                entries += dotted
                groups.append(blocks)
            else:
                pair = f"{self.keys((*prefix, key))}{self.random.choice([' = ', '=', '   = '])}"
                entries += f"{self.notes()}{self.maybe('  ')}{pair}{self.inline(inner)}{self.note()}\n"
        # Tables may be out of order, so the blocks of each are dealt in among the others'.
        blocks = []
        while groups := [group for group in groups if group]:
            blocks.append((self.random.choice(groups) if self.maybe("mixed") else groups[0]).pop(0))
        return entries, blocks

    def section(self, values, path, brackets="[{}]"):
        entries, blocks = self.body(values, path)
        own = f"{self.notes()}{self.maybe('  ')}{brackets.format(self.keys(path))}{self.note()}\n{entries}"
        if brackets == "[{}]" and blocks and not entries:
            return self.random.choice([blocks, [own, *blocks], [*blocks, own]])
        return [own, *blocks]

    def inline(self, inner):
        if isinstance(inner, dict):
            return "{" + self.maybe(" ") + ", ".join(self.pairs(inner, ())) + self.maybe(" ") + "}"
        if isinstance(inner, list):
            is_tall = self.maybe("tall", 0.6)

            def gap(chance):
                return self.maybe(f"{self.note()}\n{self.notes()}  ", chance) if is_tall else self.maybe(" ")

            items = ",".join(f"{gap(0.9)}{self.inline(item)}{gap(0.1)}" for item in inner)
            return f"[{items}{self.maybe(',', 0.5) if inner else ''}{gap(0.9)}]"
        spellings = [json.dumps(inner, ensure_ascii=False)]
        if isinstance(inner, str):
            spellings += [f"'''\n{inner}'''", f'""{spellings[0]}""']
        return self.random.choice(spellings)

    def pairs(self, values, prefix):
        for key, inner in values.items():
            if isinstance(inner, dict) and inner and self.maybe("dotted"):
                yield from self.pairs(inner, (*prefix, key))
            else:
                yield f"{self.keys((*prefix, key))} = {self.inline(inner)}"
