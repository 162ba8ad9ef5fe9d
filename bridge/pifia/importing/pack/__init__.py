"""From `Draft`s to a pack: each table's dice, its id, the attacks that it is for, and its rows."""
