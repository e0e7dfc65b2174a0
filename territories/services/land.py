"""Editing territories and districts. Adding or deleting a territory changes the ledger, so that is not here."""

from collections.abc import Sequence

from campaign.services.bulk_deletion import delete_rows
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, delete_row, edited, save_row, saved
from territories.maps import store
from territories.models import District, Territory


def edited_territory(writer: Writer, edit: Edit, district: str | None) -> Territory:
    """Checked, but not yet saved. `district` is a name, added if it is new; None leaves it to the edit."""
    territory = edited(writer, Territory, edit)
    if district is not None:
        territory.district = District.named(writer.campaign, district)
    return territory


def edit_territory(writer: Writer, edit: Edit, district: str | None = None) -> Outcome:
    with store.keeping_up(writer.campaign):
        return saved(edited_territory(writer, edit, district))


def save_district(writer: Writer, edit: Edit) -> Outcome:
    with store.keeping_up(writer.campaign):
        return save_row(writer, District, edit)


def delete_district(writer: Writer, district_id: int) -> Outcome:
    with store.keeping_up(writer.campaign):
        return delete_row(writer, District, district_id)


def delete_districts(writer: Writer, pks: Sequence[int]) -> Outcome:
    with store.keeping_up(writer.campaign):
        return delete_rows(writer, District, pks)
