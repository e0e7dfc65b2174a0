"""Deleting several of a campaign's rows at once: all of them, or none."""

from collections.abc import Sequence

from django.db import models

from campaign.deletion import delete_all
from campaign.models import Membership, Role
from campaign.refusal import Refusal, counted
from campaign.services.members import remove_member
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Row


def load_all(writer: Writer, model: type[Row], pks: Sequence[int]) -> list[Row]:
    """As `rows.load` for each, in the order given."""
    found = model._default_manager.filter(campaign=writer.campaign).in_bulk(pks)
    if found.keys() != set(pks):
        raise Refusal("not-found", f"That {model._meta.verbose_name} is no longer in the campaign.")
    for row in found.values():
        row.campaign = writer.campaign  # type: ignore[attr-defined]
    return [found[pk] for pk in pks]


def delete_rows(writer: Writer, model: type[models.Model], pks: Sequence[int]) -> Outcome:
    """For a kind of row that the campaign's history never depends on."""
    delete_all(writer.campaign, load_all(writer, model, pks))
    how_many = counted(len(pks), str(model._meta.verbose_name), str(model._meta.verbose_name_plural))
    return Outcome(done=[f"Deleted {how_many}."])


def remove_members(writer: Writer, pks: Sequence[int]) -> Outcome:
    """An owner among them goes last, and in the usual way, which refuses to leave the campaign without one."""
    *others, last = sorted(load_all(writer, Membership, pks), key=lambda member: member.role == Role.OWNER)
    delete_all(writer.campaign, others)
    outcome = remove_member(writer, last.pk)
    outcome.done = [f"Removed {counted(len(pks), 'member')} from {writer.campaign}."]
    return outcome
