"""Taking a file or a paste."""

from django import forms

from campaign.uploads import UploadForm


class PasteForm(UploadForm):
    missing = "Paste something, or choose a file."
    pasted = forms.CharField(
        label="Paste it here", required=False, strip=False, widget=forms.Textarea({"rows": 9})
    )
    file = forms.FileField(label="Or choose a file", required=False, help_text="CSV, TSV, xlsx, ods or text.")
    field_order = ["pasted", "file"]
