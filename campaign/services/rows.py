"""Adding, editing and deleting the plain rows of a campaign: those that are not in its ledger."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models

from campaign.digests import digest
from campaign.refusal import Refusal
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer

Row = TypeVar("Row", bound=models.Model)


class Edit(NamedTuple):
    """What a form says about one row."""

    # By column, so a related row is named by its key: `{"name": "Ramos", "faction_id": 3}`.
    values: Mapping[str, object]
    # None adds a row.
    pk: int | None = None
    # `basis_of` the row as the form first showed it. Empty replaces whatever is there.
    basis: str = ""


def basis_of(row: models.Model) -> str:
    """A digest of all that a form could edit, to notice that someone else has done so meanwhile."""
    return digest([field.value_from_object(row) for field in row._meta.fields if field.editable])


def load(writer: Writer, model: type[Row], **which: object) -> Row:
    """One of the campaign's rows, read under its lock."""
    row = model._default_manager.filter(campaign=writer.campaign, **which).first()
    if row is None:
        raise Refusal("not-found", f"That {model._meta.verbose_name} is no longer in the campaign.")
    # The writer's own copy, which spares a query and is the one that later steps change.
    row.campaign = writer.campaign  # type: ignore[attr-defined]
    return row


def edited(writer: Writer, model: type[Row], edit: Edit) -> Row:
    """The row with the edit's values on it, checked but not yet saved."""
    row = model(campaign=writer.campaign) if edit.pk is None else load(writer, model, pk=edit.pk)
    apply(edit, row)
    return row


def apply(edit: Edit, row: models.Model) -> None:
    """Puts the values on a row that was loaded under the lock, and holds them to the model's limits."""
    if edit.basis and edit.basis != basis_of(row):
        raise Conflict(
            f'This has been changed since the form was opened, so nothing was stored. It is now "{row}". '
            "Save again to replace that change, or open the page afresh to see it.",
            basis_of(row),
        )
    for column, value in edit.values.items():
        setattr(row, column, value)
    untouched = {field.name for field in row._meta.fields if field.attname not in edit.values} - {"campaign"}
    try:
        # One after another, unlike `full_clean`: `clean` may follow a key only once it is known to be good.
        row.clean_fields(untouched)
        row.clean()
        row.validate_unique(untouched)
    except ValidationError as error:
        field = next(iter(getattr(error, "error_dict", ())), NON_FIELD_ERRORS)
        raise Refusal(
            "unreadable", " ".join(error.messages), "" if field == NON_FIELD_ERRORS else field
        ) from error


def saved(row: models.Model) -> Outcome:
    """Saves a checked row, and says so."""
    sentence = f"{row} is saved." if row.pk else f"{row} is in the campaign."
    row.save()
    return Outcome(done=[sentence], pk=row.pk)


def save_row(writer: Writer, model: type[models.Model], edit: Edit) -> Outcome:
    return saved(edited(writer, model, edit))


def delete_row(writer: Writer, model: type[models.Model], pk: int) -> Outcome:
    row = load(writer, model, pk=pk)
    name = str(row)
    try:
        row.delete()
    except models.RestrictedError:
        raise Refusal(
            "has-history", f"{name} is part of the campaign's history, so cannot be deleted."
        ) from None
    return Outcome(done=[f"Deleted {name}."])
