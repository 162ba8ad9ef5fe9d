"""How a table is rolled in a tabletop that doesn't know the tokens, and the weights that keep its odds."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from math import gcd

from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import Expression, expression
from pifia_schemas.formulas.expression import of_tree
from pifia_schemas.formulas.throwing import LARGEST_DIE, bounds
from pifia_schemas.formulas.tree import Chain, Negated, Node, Number, Reference, sum_of, terms, walk
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.tables import MAX_TABLE_OUTCOMES, Table
from pifia_schemas.text.describe import Describer
from pifia_schemas.text.views import table_rules

# Exploding dice are only counted to about one chance in this many, so larger weights would say nothing more.
_MOST_EXPLODING_WEIGHT = 1_000_000


@dataclass(frozen=True)
class Rolling:
    table: Table
    formula: Expression
    """All of the table's `roll` and `add` that needs no token."""
    added: Expression
    """The part of `formula` that comes from `add`."""
    by_hand: Expression | None
    """The rest, which the GM has to add."""
    stands_in: bool = False
    """The table's own dice can't be rolled or counted there, so `formula` is one die across its rows."""

    def ways(self) -> dict[int, int]:
        """How many ways there are to land on each total, in order."""
        landed: dict[int, int] = {}
        for total, count in sorted(_ways(self.formula).items()):
            landing = self.table.landing(total)
            landed[landing] = landed.get(landing, 0) + count
        return landed

    def weights(self, ranges: Iterable[range]) -> list[int]:
        """One for each range, which is 0 only if the dice can't reach it.

        They are the numbers of ways. Those of exploding dice, and any that JavaScript couldn't count, are
        brought to their lowest terms, and rounded if they are still too large.
        """
        ways = self.ways()
        totals, below = list(ways), [0, *accumulate(ways.values())]
        counts = [below[bisect_left(totals, r.stop)] - below[bisect_left(totals, r.start)] for r in ranges]
        explodes = any(dice.explosion for dice in self.formula.dice)
        most = _MOST_EXPLODING_WEIGHT if explodes else MAX_TABLE_OUTCOMES
        if explodes or below[-1] > most:
            divisor = max(gcd(below[-1], *counts), 1)
            counts = scaled([count // divisor for count in counts], below[-1] // divisor, most)
        return counts

    def rules(self, pack: Pack, lang: Lang) -> str:
        """The table's rules, and what the export leaves to the GM."""
        words, sentences = Describer(pack, lang, self.table.who), [table_rules(pack, self.table, lang)]
        rolled = words.expression(self.formula)
        if self.stands_in:
            own = words.expression(self.table.formula)
            sentences.append(say(lang, "reference.dice_stand_in", roll=own, rolled=rolled))
        elif self.by_hand:
            rest = words.signed(self.by_hand.text)
            sentences.append(say(lang, "reference.add_by_hand", rolled=rolled, rest=rest))
        elif self.table.add:
            sentences.append(say(lang, "reference.add_included", rolled=rolled))
        return " ".join(filter(None, sentences))


def rolling(table: Table) -> Rolling:
    own = terms(table.formula.tree)
    added = [_unsigned(*term) for term in terms(formula(table.add).tree)] if table.add else []
    kept, kept_of_add = ([term for term in each if _can_roll(term[1])] for each in (own, added))
    rest = [term for term in (*own, *added) if not _can_roll(term[1])]
    rolled = of_tree(sum_of([*kept, *kept_of_add]))
    if of_tree(sum_of(kept)).dice and _can_count(rolled):
        return Rolling(table, rolled, of_tree(sum_of(kept_of_add)), of_tree(sum_of(rest)) if rest else None)
    sides = min(max(len(table.span), 2), LARGEST_DIE)
    across = expression(f"1d{sides}{table.span.start - 1:+}", LARGEST_DIE)
    return Rolling(table, across, of_tree(Number(0)), None, stands_in=True)


def scaled(weights: list[int], whole: int, most: int) -> list[int]:
    """Shares of `whole` as shares of `most`, if that is less. None is rounded to nothing."""
    if whole <= most:
        return weights
    return [weight and max(1, (2 * weight * most + whole) // (2 * whole)) for weight in weights]


def _unsigned(sign: str, term: Node) -> tuple[str, Node]:
    """So that an `add` of -2 is taken away, and not added in brackets."""
    if isinstance(term, Negated):
        return "-" if sign == "+" else "+", term.operand
    return sign, term


def _can_roll(term: Node) -> bool:
    nodes = list(walk(term))
    if any(isinstance(node, Reference) for node in nodes):
        return False
    try:
        bounds(term)
    except InvalidError:
        return False
    # A remainder that rounds down is written with its divisor three times, which dice can't be.
    divisors = (
        right for node in nodes if isinstance(node, Chain) for name, right in node.rest if name == "%"
    )
    return not any(of_tree(divisor).dice for divisor in divisors)


def _can_count(rolled: Expression) -> bool:
    try:
        return bool(_ways(rolled))
    except InvalidError:
        return False


def _ways(rolled: Expression) -> dict[int, int]:
    """A table's plain dice were found countable when it was loaded, though they may be slow."""
    if rolled.plain and rolled.plain.outcomes <= MAX_TABLE_OUTCOMES:
        return rolled.plain.ways()
    return rolled.spread.ways
