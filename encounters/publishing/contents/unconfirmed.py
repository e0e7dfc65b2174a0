"""Names that the site holds back."""

from campaign.models import Campaign
from encounters.models import Attendance, NightTable, Revision


def unconfirmed_players(campaign: Campaign) -> set[int]:
    """The primary keys of players whom only a waiting report names.

    Someone typed each name and nobody has confirmed it. The report may yet be discarded, but a published name
    cannot be taken back.
    """
    created = campaign.waiting.values_list("new_player", "other_new_player")
    players = {pk for pair in created for pk in pair if pk}
    sides = ("a_player", "b_player")
    for rows, columns in (
        (campaign.entries.all(), sides),
        (Revision.objects.all(), sides),
        (NightTable.objects.all(), sides),
        (Attendance.objects.all(), ("player",)),
        (campaign.masters.all(), ("played_by",)),
    ):
        for column in columns:
            players -= set(rows.filter(**{f"{column}__in": players}).values_list(column, flat=True))
    return players
