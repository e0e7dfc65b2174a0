"""The kit, the club's picture, districts and borders."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict

from campaign.forms import PartForm, RowField, RowForm, offer_rows
from campaign.models import Campaign
from campaign.photos.formats import ACCEPTED
from campaign.uploads import UploadForm
from territories.models import District, KitEntry, Territory


class KitSwitchForm(RowForm):
    class Meta:
        model = Campaign
        fields = ["kit", "phases"]


class KitEntryForm(PartForm):
    class Meta:
        model = KitEntry
        fields = ["name", "kind", "text", "effect", "ending", "metal"]


class PictureForm(UploadForm):
    # Not required, because the page that asks about pins carries the picture itself.
    missing = "Choose a picture."
    file = forms.FileField(
        label="Picture",
        required=False,
        help_text="PNG, JPEG or WebP.",
        widget=forms.FileInput({"accept": ACCEPTED}),
    )


class DistrictForm(PartForm):
    class Meta:
        model = District
        fields = ["name", "bonus"]


class NeighbourForm(forms.Form):
    neighbour = RowField(label="Add a border with")

    def __init__(self, data: QueryDict | None, territories: Iterable[Territory]) -> None:
        super().__init__(data)
        offer_rows(self, "neighbour", territories)
