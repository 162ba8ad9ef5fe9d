"""The GM's changes to a tracker that are not events: who is there, what they are, and where they stand."""

import re

from pifia.rules.tracker.applying import within_limits
from pifia.rules.tracker.model import Tracker
from pifia_schemas.dice import Dice, parse
from pifia_schemas.errors import ConflictError, InvalidError
from pifia_schemas.tracker import MAX_FIGHTERS, AddFighters, Board, Cell, EditFighter, EditTracker, Fighter

_REMOVED_FOES_KEPT = 100
_NUMBER_IF_ANY = re.compile(r"(?: (\d{1,6}))?")


def edit_tracker(tracker: Tracker, edit: EditTracker) -> Tracker:
    """Whoever a smaller board leaves out has no place until they are given another."""
    old = tracker.board
    board = Board(
        on=old.on if edit.board_on is None else edit.board_on,
        columns=edit.columns or old.columns,
        rows=edit.rows or old.rows,
    )
    outside = [fighter for fighter in tracker.fighters if fighter.cell and not _holds(board, fighter.cell)]
    return tracker.with_fighters(*(fighter.model_copy(update={"cell": None}) for fighter in outside)).changed(
        name=edit.name or tracker.name,
        board=board,
        initiative_dice=edit.initiative_dice or tracker.initiative_dice,
    )


def _holds(board: Board, cell: Cell) -> bool:
    return cell.column < board.columns and cell.row < board.rows


def add_fighters(tracker: Tracker, wanted: AddFighters) -> Tracker:
    if any(fighter.id == wanted.id for fighter in tracker.fighters):
        return tracker
    _require_room(tracker, len(wanted.members) * wanted.count)
    names, added = [fighter.name for fighter in tracker.present], list[Fighter]()
    for member in wanted.members:
        for _ in range(wanted.count):
            names.append(_free_name(member.name, names, numbered=wanted.count > 1))
            fighter_id = f"{wanted.id}-{len(added) + 1}" if added else wanted.id
            added.append(
                Fighter.model_validate(
                    dict(member) | {"id": fighter_id, "name": names[-1], "hp": member.max_hp}
                )
            )
    return tracker.changed(fighters=[*tracker.fighters, *added])


def _require_room(tracker: Tracker, newcomers: int) -> None:
    if len(tracker.present) + newcomers > MAX_FIGHTERS:
        raise ConflictError("tracker.too_many", field="count", limit=MAX_FIGHTERS)


def _free_name(name: str, taken: list[str], *, numbered: bool) -> str:
    """Numbers carry on from the highest at the table, where a plain “Goblin” counts as the first."""
    stem = name[:190]  # Leaves room for the number.
    matches = (_NUMBER_IF_ANY.fullmatch(other, len(stem)) for other in taken if other.startswith(stem))
    highest = max((int(match[1] or 1) for match in matches if match), default=0)
    return f"{stem} {highest + 1}" if highest or numbered else name


def edit_fighter(tracker: Tracker, edit: EditFighter) -> Tracker:
    old = tracker.find(edit.id, "id")
    if edit.cell and not _holds(tracker.board, edit.cell):
        raise InvalidError("tracker.off_the_board", field="cell")
    changes = {name: value for name, value in edit if value is not None and name != "forget"}
    changes |= {"attributes": old.attributes | edit.attributes, "lost": old.lost}
    if edit.max_hp is not None and edit.max_hp != old.max_hp:
        changes["hp"] = edit.max_hp if old.hp == old.max_hp and not old.dead else min(old.hp, edit.max_hp)
    for path in edit.forget:
        field, _, key = path.partition(".")
        if path in ("initiative", "cell"):
            changes[path] = None
        elif field == "attributes":
            changes["attributes"].pop(key, None)
        elif field == "lost":
            changes["lost"] = [loss for loss in changes["lost"] if loss.id != key]
        else:
            raise InvalidError("tracker.cannot_forget", field="forget", name=path[:80])
    return tracker.with_fighters(old.model_copy(update=changes))


def remove_fighters(tracker: Tracker, ids: list[str]) -> Tracker:
    """A hero can always be put back. Only the oldest of a long campaign's foes are gone for good."""
    gone = [fighter.id for fighter in tracker.fighters if fighter.removed and fighter.side == "foes"]
    forgotten = set(gone[:-_REMOVED_FOES_KEPT])
    return tracker.changed(
        fighters=[
            fighter.model_copy(update={"removed": True}) if fighter.id in ids else fighter
            for fighter in tracker.fighters
            if fighter.id not in forgotten
        ]
    )


def return_fighters(tracker: Tracker, ids: list[str]) -> Tracker:
    """They come back as they left, but for a name that somebody has taken since."""
    returning = [fighter for fighter in tracker.fighters if fighter.removed and fighter.id in ids]
    _require_room(tracker, len(returning))
    for fighter in returning:
        name, taken = fighter.name, [other.name for other in tracker.present]
        if name in taken:
            name = _free_name(re.sub(r" \d+$", "", name), taken, numbered=True)
        tracker = tracker.with_fighters(fighter.model_copy(update={"removed": False, "name": name}))
    return tracker


def roll_initiative(tracker: Tracker, ids: list[str], dice: Dice) -> Tracker:
    def rolled(fighter: Fighter) -> Fighter:
        _, total = dice(parse(tracker.initiative_dice))
        return fighter.model_copy(
            update={"initiative": float(within_limits(total + fighter.initiative_bonus))}
        )

    return tracker.with_fighters(*(rolled(tracker.find(fighter_id, "ids")) for fighter_id in ids))
