"""The exact odds of a table. `duel` sets the scene, `counting` plays it, and `merging` keeps that short."""

from pifia.rules.odds.counting import exact_odds

__all__ = ["exact_odds"]
