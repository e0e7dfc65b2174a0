"""Borders to suggest for a picture, where pins have no edges to share."""

from campaign.models import Campaign
from territories.maps import inset, store
from territories.neighbours import BorderChoices, Pair, borders_of


def suggested_borders(campaign: Campaign) -> list[Pair]:
    """Between territories that are placed near each other, where neither the organiser nor a file has decided."""
    plan = store.plan_of(campaign)
    if not plan.get("picture"):
        return []
    # Shapely is slow to import, so it is imported only when it is needed.
    from territories.geometry.nearby import nearby

    centres = {
        number: inset.centre(land)
        for pk, number in campaign.territories.values_list("pk", "number")
        if (land := plan["lands"].get(str(pk)))
    }
    choices = BorderChoices.of(campaign)
    decided = borders_of(campaign).union(choices.chosen)
    return [
        border
        for border in nearby(centres)
        if border not in decided and not choices.listed.issuperset(border)
    ]
