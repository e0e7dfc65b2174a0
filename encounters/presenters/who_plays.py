"""What a form fills in: the player once a Master is chosen, and the Master once a player is."""

from collections import defaultdict

from campaign.models import Master, Player
from encounters.ledger.cast import Cast
from encounters.ledger.line_up import player_of_each_master


class WhoPlays:
    def __init__(self, cast: Cast, position: int | None = None) -> None:
        """`position` is an earlier place in the ledger, for a game that is not today's."""
        self.players: dict[Master, Player] = {
            cast.masters[master]: cast.players[player]
            for master, player in player_of_each_master(cast, position).items()
        }
        played: dict[Player, list[Master]] = defaultdict(list)
        for master, player in self.players.items():
            if not master.retired_on:
                played[player].append(master)
        # Someone with several Masters is left out, unless just one of them is their usual one.
        self.masters: dict[Player, Master] = {}
        for player, masters in played.items():
            likeliest = [master for master in masters if master.played_by_id == player.pk] or masters
            if len(likeliest) == 1:
                self.masters[player] = likeliest[0]

    def json(self) -> dict[str, object]:
        """For `line-up.js`: each Master's number with their player's name, and the reverse."""
        return {
            "players": [(str(master.number), player.name) for master, player in self.players.items()],
            "masters": [(player.name, str(master.number)) for player, master in self.masters.items()],
        }
