"""What an organiser writes in Markdown: a notice, and the club's own rules."""

from typing import Any

from django import forms

from campaign import dates
from campaign.forms import DateField, PartForm, ProseField
from campaign.forms.base import basis_field
from encounters.forms.photos import PhotosField, offer_photos
from encounters.models import Notice

ROWS = 12
MARKDOWN_HELP = (
    "You can use **bold**, *italic* and [a link](https://example.org). "
    "Begin a line with # for a heading, - for a list or > for a quotation."
)


class MarkdownField(ProseField):
    def __init__(self, label: str) -> None:
        widget = forms.Textarea({"rows": ROWS})
        super().__init__(label=label, required=False, help_text=MARKDOWN_HELP, widget=widget)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, object]:
        """No `maxlength`: a browser would cut a long paste short, and not say so."""
        return {}


class NoticeForm(PartForm):
    text = MarkdownField("Text")
    date = DateField(help_text="Its place in the story: today, or an earlier day.")
    photos = PhotosField()
    field_order = ["title", "text", "photos"]

    class Meta:
        model = Notice
        fields = ["title", "text", "date", "pinned"]
        help_texts = {"pinned": "It takes the place of any other that is pinned."}

    def __init__(self, *args: Any, account_id: int | None = None, **options: Any) -> None:
        """`account_id` is of whoever uploads its pictures."""
        super().__init__(*args, **options)
        offer_photos(self, self.instance.photos.all() if self.instance.pk else (), account_id)
        self.fields["text"].widget.attrs.update(rows=ROWS)
        self.fields["date"].widget.attrs.update(min=dates.EARLIEST)


class DeleteNoticeForm(forms.Form):
    basis = basis_field()


class OwnRulesForm(forms.Form):
    basis = basis_field()
    text = MarkdownField("The club's own rules")
