"""Taking a map file."""

from django import forms

from campaign.uploads import UploadForm


class MapFileForm(UploadForm):
    file = forms.FileField(
        label="Map file", required=False, help_text="SVG or GeoJSON. Only its shapes and names are kept."
    )
