"""Questions about the board. They change nothing."""

from collections.abc import Iterable

from pifia.rules.geometry import adjacent
from pifia.rules.state import Instance, State
from pifia_schemas.errors import InvalidError, NotFoundError
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.values import key_range
from pifia_schemas.protocol import (
    ActiveCondition,
    Aim,
    AimQuery,
    Can,
    Movement,
    MovementQuery,
    Support,
    SupportQuery,
    TokenState,
)


def abilities(instances: Iterable[Instance]) -> Can:
    blocked = {ability for instance in instances for ability in instance.rule.blocks}
    return Can(move="move" not in blocked, attack="attack" not in blocked, act="act" not in blocked)


def token_state(instances: list[Instance], lang: Lang) -> TokenState:
    conditions = [
        ActiveCondition(
            condition=instance.condition,
            instance=instance.id,
            turns=instance.turns,
            detail=instance.detail,
            text=instance.say(lang),
            hidden=instance.hidden,
            healable=bool(instance.took),
        )
        for instance in instances
    ]
    return TokenState(conditions=conditions, can=abilities(instances))


def movement(pack: Pack, query: MovementQuery) -> Movement:
    paces = pack.board.movement
    if not paces:
        raise NotFoundError("errors.no_board_rule", name="movement")
    pace = next((pace for pace in paces if query.agility < key_range(pace.agility).stop), paces[-1])
    inside = query.agility in key_range(pace.agility)
    return Movement(cells=pace.cells, cells_with_action=pace.cells_with_action, extrapolated=not inside)


def aim(pack: Pack, query: AimQuery) -> Aim:
    if not pack.board.aim:
        raise NotFoundError("errors.no_board_rule", name="aim")
    band = next(band for band in reversed(pack.board.aim) if band.from_cells <= query.distance)
    if band.add_target_agility_over is None:
        return Aim(aim=query.aim + band.add)
    if query.target_agility is None:
        raise InvalidError("errors.needs_agility", field="target_agility")
    return Aim(aim=query.aim + band.add + query.target_agility // band.add_target_agility_over)


def support(pack: Pack, state: State, query: SupportQuery) -> Support:
    rule = pack.board.support
    if rule is None:
        raise NotFoundError("errors.no_board_rule", name="support")
    token = next(token for token in query.tokens if token.id == query.token)
    if token.side is None or token.centre is None or state.blocker(token.id, "support"):
        return Support(bonus=0, supporters=[])
    given = {
        ally.id: bonus
        for ally in query.tokens
        if ally.id != token.id and ally.side == token.side and ally.living
        if (bonus := ally.attributes.get(rule.attribute, 0)) > 0
        if ally.centre is not None and adjacent(token.centre, token.size, ally.centre, ally.size)
        if not state.blocker(ally.id, "act")
    }
    total = sum(given.values()) if rule.adds_up else max(given.values(), default=0)
    return Support(bonus=total, supporters=list(given))
