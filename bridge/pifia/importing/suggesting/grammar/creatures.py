"""Mentions of a creature, and of what is a creature's."""

from pifia.importing.suggesting.grammar.rules import Rules, Run
from pifia.importing.suggesting.terms import Term

rule = Rules()

# "Al" and "del" are prepositions as well as articles, and stay outside the mention.
_THE = "((?! to | of) (the | a | every | owner))"


@rule("(a | the | every | against) state creature", "^ a unknown creature (?= be | undergo)")
def _of_a_sort(run: Run) -> Term:
    """In "a prone target" nobody falls, and what follows is for such targets only."""
    return run.term(creature="others", against=run.value("against"))


@rule(f"{_THE}{{0,2}} (near | another){{0,2}} (?! clitic) creature (near (?! to | creature))?")
def _creature(run: Run) -> Term | None:
    """The one being fought is "the enemy". "An enemy" and "the nearest enemy" are somebody else."""
    noun = next(term for term in reversed(run.terms) if term.has("creature"))
    mention = noun.tags["creature"]
    if len(run.terms) == 1 or mention in ("you", "they"):
        return None
    unspecific = run.has("every", "another") or (mention != "ally" and run.has("a", "near"))
    return run.term(creature="others" if unspecific else mention, with_article="")


@rule("creature of (the | owner) (stat | case | critical)")
def _of_the_attack(run: Run) -> Term | None:
    return run.term(creature="target") if run["creature"] == "target" else None


@rule("creature genitive (?! state | undergo | filler)")
def _owner(run: Run) -> Term:
    return run.term(owner=run["creature"])
