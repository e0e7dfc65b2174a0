"""Forms. They check what was typed and hand back values; storing is the services' job."""

from campaign.forms.base import PartForm, Renderer, RowForm, show_refusal
from campaign.forms.fields import (
    DateField,
    NameField,
    ProseField,
    RowField,
    SearchField,
    Select,
    offer_rows,
    posted_id,
)

__all__ = [
    "DateField",
    "NameField",
    "PartForm",
    "ProseField",
    "Renderer",
    "RowField",
    "RowForm",
    "SearchField",
    "Select",
    "offer_rows",
    "posted_id",
    "show_refusal",
]
