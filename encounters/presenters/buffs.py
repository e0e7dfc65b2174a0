"""A territory's buff in words: what it says, what it grants from the kit, and how long it lasts."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.html import format_html, format_html_join

from campaign.models import Campaign
from territories.models import Territory


class WordedGrant(NamedTuple):
    """The entry of the kit that a buff gives."""

    name: str
    kind: str
    rank: int
    url: str = ""

    @property
    def shows_rank(self) -> bool:
        """A trait always has a rank. A status has a value worth showing only if it is above 1."""
        return self.kind == "trait" or self.rank > 1

    def __str__(self) -> str:
        return f"{self.name} {self.rank}" if self.shows_rank else self.name


@dataclass
class WordedBuff:
    campaign: Campaign
    territory: Territory

    def __bool__(self) -> bool:
        return bool(self.text or self.territory.duration or self.grant)

    @property
    def text(self) -> str:
        return self.territory.buff

    @property
    def grant(self) -> WordedGrant | None:
        if not self.campaign.kit or not (entry := self.territory.grants):
            return None
        return WordedGrant(
            entry.name, entry.kind, self.territory.rank, f"{self.campaign.url('kit')}#term-{entry.pk}"
        )

    @property
    def lasts(self) -> str:
        """HTML like "One use only, then one turn, until your Master is killed". Empty if no duration is set."""
        territory = self.territory
        if not territory.duration:
            return ""
        clauses = [self._link_to_rule(territory.duration, territory.get_duration_display())]
        if territory.then:
            then = self._link_to_rule(territory.then, territory.get_then_display().lower())
            clauses.append(format_html("then {}", then))
        if territory.until:
            clauses.append(f"until {territory.until}")
        return format_html_join(", ", "{}", ([clause] for clause in clauses))

    def _link_to_rule(self, duration: str, words: str) -> str:
        return format_html('<a href="{}#{}">{}</a>', self.campaign.url("rules"), duration, words)
