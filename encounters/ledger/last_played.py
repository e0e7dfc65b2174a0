"""Who played each Master last."""

from collections.abc import Collection

from django.db.models import OuterRef, Subquery

from campaign.models import Master
from encounters.models import Entry
from encounters.rules.values import SIDES


def last_played_by(masters: Collection[int], position: int | None) -> dict[int, int]:
    """Who had last played each of these Masters before `position`. It does not grow with the ledger."""
    if not masters:
        return {}
    games = Entry.objects.live().order_by("-position")
    if position is not None:
        games = games.filter(position__lt=position)
    found: dict[int, tuple[int, int]] = {}
    for letter in SIDES:
        last_game = games.filter(**{f"{letter}_master": OuterRef("pk")}).values("pk")[:1]
        last_games = Master.objects.filter(pk__in=masters).annotate(game=Subquery(last_game)).values("game")
        rows = Entry.objects.filter(pk__in=last_games).order_by()
        for master, place, player in rows.values_list(f"{letter}_master", "position", f"{letter}_player"):
            found[master] = max(found.get(master, (0, 0)), (place, player))
    return {master: player for master, (_, player) in found.items()}
