"""The game form as a published site shows it. It is never sent: a script reads it, and makes the report's line."""

from campaign.models import Master
from encounters.forms.games import GameForm
from encounters.ledger.cast import Cast


class ReportFromHomeForm(GameForm):
    def __init__(self, cast: Cast) -> None:
        super().__init__(cast, None, {})
        self.initial["soulstones"] = self.pickers.usual_size
        date = self.fields["date"]
        date.help_text = "Only if it was before today."
        # The page is read on later days than the one on which it is published.
        del date.widget.attrs["max"]

    def masters(self) -> list[Master]:
        """Those who can still play."""
        return [master for master in self.cast.masters.values() if not master.retired_on]

    def names_by_number(self) -> dict[int, str]:
        """The players, for a reader who has said "This is me"."""
        return {player.number: player.name for player in self.cast.players.values()}

    def _offer_stakes(self, letter: str, master: Master | None, opponent: Master | None) -> None:
        """The script offers a Master's stakes once they are chosen, so each side needs only its list of Masters."""
        choices = [(master.number, master.name) for master in self.masters()]
        self.fields[f"{letter}_master"].widget.choices = [("", "Choose…"), *choices]
