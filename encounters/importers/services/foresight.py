"""When an import's outcome can be told without trying it."""

from campaign.models import Campaign


def may_release_reports(campaign: Campaign) -> bool:
    """Whether a change could let in a player's report. Only trying the change shows which: see `follow_ups`."""
    needs_an_organiser = campaign.confirmation == Campaign.Confirmation.ORGANISER
    return not needs_an_organiser and campaign.waiting.exclude(reported_by=None).exists()
