"""What merging and anonymising players do to battle reports and pictures."""

from django.db.models import Q, QuerySet

from campaign import limits
from campaign.models import Campaign, Player, Version
from encounters.models import Photo


def merge_players(player: Player, into: Player) -> None:
    """`into` takes over the reports and uploads of `player`. Where both wrote on one game, the two become one."""
    player.photos.update(player=into)
    for report in player.battle_reports.all():
        if kept := into.battle_reports.filter(entry=report.entry_id).first():
            kept.text = f"{kept.text}\n\n{report.text}".strip()[: limits.TEXT]
            kept.save()
            report.photos.update(battle_report=kept)
            report.delete()
    player.battle_reports.update(player=into)


def uploads_of(player: Player) -> QuerySet[Photo]:
    """The pictures that were uploaded as this player, or by the account that is now tied to them."""
    accounts = player.campaign.memberships.filter(player=player).values("user")
    return player.campaign.photos.filter(Q(player=player) | Q(account__in=accounts))


def delete_photos(campaign: Campaign, photos: QuerySet[Photo]) -> int:
    """Returns how many there were. A battle report that had nothing else goes with them."""
    _, deleted = photos.delete()
    if count := deleted.get(Photo._meta.label, 0):
        campaign.battlereports.filter(text="", photos=None).delete()
        Version.touch(campaign.pk)
    return count
