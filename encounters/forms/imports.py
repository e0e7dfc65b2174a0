"""Taking a file or a paste."""

from django import forms

from campaign.refusal import Refusal
from campaign.uploads import PASTE_NAME, UploadForm


class PasteForm(UploadForm):
    missing = "Paste something, or choose a file."
    pasted = forms.CharField(
        label="Paste it here", required=False, strip=False, widget=forms.Textarea({"rows": 9})
    )
    file = forms.FileField(label="Or choose a file", required=False, help_text="CSV, TSV, xlsx, ods or text.")
    field_order = ["pasted", "file"]

    def started_over(self) -> "PasteForm":
        """A fresh form, with the paste that this one carried back in its box."""
        try:
            source = self.source()
        except Refusal:
            return PasteForm()
        pasted = source.data.decode(errors="replace") if source.name == PASTE_NAME else ""
        return PasteForm(initial={"pasted": pasted})
