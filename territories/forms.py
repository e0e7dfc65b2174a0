"""The kit and the club's picture."""

from django import forms

from campaign.forms import PartForm, RowForm
from campaign.models import Campaign
from campaign.photos.formats import ACCEPTED
from campaign.uploads import UploadForm
from territories.models import KitEntry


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
