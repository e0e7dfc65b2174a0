"""What may be a slip in the names of a game's players."""

from campaign import names
from campaign.near_names import near_players
from campaign.refusal import listed
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated


def warnings(cast: Cast, game: Dated) -> list[str]:
    """What may be a slip in a game's players: one name on both sides, or a name that is new."""
    found = [f"{game.report.a.player} plays both sides."] if has_one_player(game) else []
    for name in {names.key(side.player): side.player for side in game.report.sides}.values():
        if not cast.player_named(name):
            found.append(misspelling_warning(cast, name) or f"{name} is a new player.")
    return found


def has_one_player(game: Dated) -> bool:
    return names.key(game.report.a.player) == names.key(game.report.b.player)


def misspelling_warning(cast: Cast, new_player: str) -> str:
    """Empty unless the name may be a known player's, misspelt."""
    near = [player.name for player in near_players(new_player, cast.players.values())]
    return f"{new_player} is a new player. Did you mean {listed(near, 'or')}?" if near else ""
