"""Which crew a report means, where separate crews share a Master's name."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from campaign import names
from campaign.refusal import Refusal, listed, quoted


class CrewPlayer(NamedTuple):
    """Whose a crew is: its usual player, or else whoever played it last."""

    name: str
    # Of their name and their aliases.
    keys: Collection[str]
    is_usual: bool


def master_meant(typed: str, player: str, index: names.MasterIndex, players: Mapping[int, CrewPlayer]) -> int:
    """The Master whom one side of a report names. A shared name means the crew that is its player's."""
    crews = index.sharing(typed)
    if not crews:
        return index.find(typed)
    theirs = [crew for crew in crews if crew in players and names.key(player) in players[crew].keys]
    theirs = [crew for crew in theirs if players[crew].is_usual] or theirs
    if len(theirs) == 1:
        return theirs[0]
    choices = [
        f"{index.own_name(crew)} for {players[crew].name}'s" if crew in players else index.own_name(crew)
        for crew in crews
    ]
    raise Refusal(
        "ambiguous-name",
        f"{quoted(typed)} is the name of {len(crews)} crews, and the player {quoted(player)} does not show "
        f"which is meant. Write {listed(choices, 'or')}.",
    )
