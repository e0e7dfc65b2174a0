"""What a service answers."""

from dataclasses import dataclass, field

from campaign.digests import digest
from campaign.refusal import Refusal


@dataclass(kw_only=True)
class Outcome:
    """What a change did, or would do. Pages, the admin, the API and commands each show it in their own form."""

    # Whole sentences that say what was done.
    done: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # What else was stored because of it, such as a player's report that had waited for this game.
    follow_ups: list[str] = field(default_factory=list)
    # False while a question or a problem is open. It can then be previewed, but not kept.
    is_ready: bool = True
    # The primary key and the page of the row that was added or changed. 0 and empty where there is no one such row.
    pk: int = 0
    address: str = ""

    @property
    def cautions(self) -> list[str]:
        """All that a page would ask about first. A door that cannot ask goes ahead, and says these."""
        return self.warnings

    def sentences(self) -> list[str]:
        """All that there is to tell, for a door that only prints."""
        return [*self.done, *self.cautions, *self.follow_ups]

    def digest(self) -> str:
        """Stands for what a preview shows."""
        return digest(self.done, self.warnings, self.follow_ups)


@dataclass(kw_only=True)
class SecretMade(Outcome):
    """A token or an invitation. Only its hash is stored, so this is the one chance to show it."""

    secret: str


class Conflict(Refusal):
    """The thing was changed after its form was opened. Sending `basis` with the form replaces that change."""

    def __init__(self, message: str, basis: str) -> None:
        super().__init__("conflict", message)
        self.basis = basis
