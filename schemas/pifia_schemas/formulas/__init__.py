"""A pack's formulas: dice, arithmetic and references such as `@target.hp`.

A formula is parsed into a tree and never `eval`ed, so one reading gives the play, the words and the odds.
Plain sums of dice, which are all that most events carry, are in `pifia_schemas.dice`.
"""

from pifia_schemas.formulas.expression import Comparison, Expression, comparison, expression
from pifia_schemas.formulas.spread import Spread
from pifia_schemas.formulas.throwing import Thrown
from pifia_schemas.formulas.tree import FormulaError

__all__ = ["Comparison", "Expression", "FormulaError", "Spread", "Thrown", "comparison", "expression"]
