"""One side of a game that is arranged, as a value.

It has a module of its own because mypy's Django plugin cannot resolve it beside the models that return it.
"""

from typing import NamedTuple


class Seat(NamedTuple):
    """Someone with the Master that they bring, and their stake if it is agreed. All are primary keys."""

    master_id: int
    # None for a Master whose player is not known yet.
    player_id: int | None = None
    stake_id: int | None = None

    @property
    def person(self) -> tuple[str, int]:
        """Equal for two seats of one person. Someone whose name is not known goes by their Master."""
        return ("player", self.player_id) if self.player_id else ("master", self.master_id)
