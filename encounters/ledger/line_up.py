"""Whose each Master is. That fills in forms and groups the standings; it never limits who may play."""

from encounters.ledger.cast import Cast, Lookup
from encounters.ledger.last_played import last_played_by


def player_of_each_master(cast: Cast, position: int | None = None) -> Lookup[int]:
    """Each Master's player, both by primary key. A Master who is nobody's is left out.

    Today that is the usual player, or else whoever played them last. At an earlier `position` it is whoever had
    played them last, or else the usual player.
    """
    usual = {pk: master.played_by_id for pk, master in cast.masters.items() if master.played_by_id}
    if position is None:
        return Lookup(usual | last_played_by(cast.masters.keys() - usual.keys(), None))
    return Lookup(usual | last_played_by(cast.masters.keys(), position))
