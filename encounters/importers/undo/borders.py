"""Tracing and reversing what a file's `neighbours` column did."""

from campaign.models import Campaign
from campaign.refusal import listed
from encounters.importers.undo.trace import BorderChange, Trace
from territories import neighbours
from territories.neighbours import BorderChoices, pair


def changes_between(before: BorderChoices, after: BorderChoices) -> list[BorderChange]:
    return [
        BorderChange(between=border, before=before.chosen.get(border), after=after.chosen.get(border))
        for border in sorted(before.chosen.keys() | after.chosen.keys())
        if before.chosen.get(border) != after.chosen.get(border)
    ]


def put_back(campaign: Campaign, trace: Trace) -> tuple[list[str], list[str]]:
    """Returns the sentences about what is undone, and those about what stays."""
    if not trace.borders and not trace.neighbours_listed:
        return [], []
    existing, now = set(campaign.territories.values_list("number", flat=True)), BorderChoices.of(campaign)
    old, edited = {}, []
    for change in trace.borders:
        one, other = border = pair(*change.between)
        if one == other or not existing.issuperset(border):
            continue
        if now.chosen.get(border) == change.after:
            old[border] = change.before
        else:
            edited.append(f"#{one}–#{other}")
    unlisted = now.listed.intersection(trace.neighbours_listed)
    neighbours.choose(campaign, old)
    neighbours.mark_listed(campaign, unlisted, listed=False)
    return (
        ["The borders are as before."] if old or unlisted else [],
        [f"Later changes to borders stay: {listed(edited)}."] if edited else [],
    )
