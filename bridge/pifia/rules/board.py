"""Questions about the board. They change nothing."""

from pifia.rules.bearing import Tally, totals_of
from pifia.rules.geometry import adjacent, on_a_level
from pifia.rules.instances import Instance
from pifia.rules.state import State
from pifia_schemas.errors import InvalidError, NotFoundError
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.protocol import Aim, AimQuery, Movement, MovementQuery, Support, SupportQuery, TokenState
from pifia_schemas.tokens import Token


def token_state(instances: list[Instance], lang: Lang) -> TokenState:
    tally = Tally(lang)
    for instance in instances:
        tally.add(instance)
    return tally.state()


def movement(pack: Pack, query: MovementQuery) -> Movement:
    paces = pack.board.movement
    if not paces:
        raise NotFoundError("errors.no_board_rule", name="movement")
    score = (query.agility or 0) if query.score is None else query.score
    pace = next((pace for pace in paces if score < pace.scores.stop), paces[-1])
    inside = score in pace.scores
    return Movement(cells=pace.cells, cells_with_action=pace.cells_with_action, extrapolated=not inside)


def aim(pack: Pack, query: AimQuery) -> Aim:
    if not pack.board.aim:
        raise NotFoundError("errors.no_board_rule", name="aim")
    band = next(band for band in reversed(pack.board.aim) if band.from_cells <= query.distance)
    if band.divisor is None:
        return Aim(aim=query.aim + band.add)
    score = query.target_agility if query.target_score is None else query.target_score
    if score is None:
        raise InvalidError("errors.needs_score", field="target_agility", name=pack.board_wording)
    return Aim(aim=query.aim + band.add + score // band.divisor)


def support(pack: Pack, state: State, query: SupportQuery) -> Support:
    rule = pack.board.support
    if rule is None:
        raise NotFoundError("errors.no_board_rule", name="support")
    token = next(token for token in query.tokens if token.id == query.token)
    if token.side is None or token.centre is None or state.blocker(token.id, "support"):
        return Support(bonus=0, supporters=[])

    def armour(ally: Token) -> int:
        if rule.attribute not in ally.attributes:
            return 0
        in_force = totals_of(state.affecting_rolls(ally.id))[0].get(rule.attribute, 0)
        return ally.attributes[rule.attribute] - (ally.modifiers or {}).get(rule.attribute, 0) + in_force

    given = {
        ally.id: bonus
        for ally in query.tokens
        if ally.id != token.id and ally.side == token.side and ally.living and on_a_level(token, ally)
        if ally.centre is not None and adjacent(token.centre, token.size, ally.centre, ally.size)
        if not state.blocker(ally.id, "act") and (bonus := armour(ally)) > 0
    }
    total = sum(given.values()) if rule.adds_up else max(given.values(), default=0)
    return Support(bonus=total, supporters=list(given))
