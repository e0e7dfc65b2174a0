"""What may be a slip in the names of a game's players."""

from collections.abc import Iterable, Mapping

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


def near_names(cast: Cast, games: Iterable[Dated], most: int) -> list[str]:
    """Of the first `most` new names in these games, those that are nearly a known player's."""
    typed = (side.player for game in games for side in game.report.sides)
    new = list({names.key(name): name for name in typed if not cast.player_named(name)}.values())
    return [name for name in new[:most] if near_players(name, cast.players.values())]


def with_players(game: Dated, meant: Mapping[str, str]) -> Dated:
    """The game with other names for its players. `meant` gives them by the keys of the names that it has."""
    a, b = (
        side._replace(player=meant.get(names.key(side.player), side.player)) for side in game.report.sides
    )
    return game._replace(report=game.report._replace(a=a, b=b))
