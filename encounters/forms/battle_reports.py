"""Writing a battle report, and choosing how much of one to remove."""

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from campaign.forms.base import basis_field
from encounters.forms.notices import MarkdownField
from encounters.forms.photos import PhotosField, offer_photos
from encounters.models import BattleReport
from encounters.services.battle_reports import Draft, basis_of
from encounters.services.photos import photos_sharing_room

EVERYTHING = "all"


class BattleReportForm(forms.Form):
    basis = basis_field()
    text = MarkdownField("How did it go?")
    photos = PhotosField()

    def __init__(
        self,
        data: QueryDict | None,
        files: MultiValueDict[str, UploadedFile] | None,
        report: BattleReport,
        account_id: int | None,
    ) -> None:
        super().__init__(data, files, initial={"text": report.text, "basis": basis_of(report)})
        self.fields["text"].widget.attrs["rows"] = 8
        own = list(report.photos.all()) if report.pk else []
        offer_photos(self, own, account_id, others=photos_sharing_room(report).count() - len(own))

    def draft(self) -> Draft:
        return Draft(self.cleaned_data["text"], self.cleaned_data["photos"], self.cleaned_data["basis"])


class RemovalForm(forms.Form):
    what = forms.ChoiceField(
        label="What goes?",
        widget=forms.RadioSelect,
        initial=EVERYTHING,
        error_messages={"invalid_choice": "That picture has already been removed."},
    )

    def __init__(self, data: QueryDict | None, report: BattleReport) -> None:
        super().__init__(data)
        pictures = [
            (str(photo.number), f"Only picture {place}: {photo.caption}".removesuffix(": "))
            for place, photo in enumerate(report.photos.all(), 1)
        ]
        field = self.fields["what"]
        field.choices = [(EVERYTHING, "The whole report, with its pictures"), *pictures]  # type: ignore[attr-defined]
        if not pictures and not self.is_bound:
            field.widget = forms.HiddenInput()

    @property
    def only_photo(self) -> int | None:
        what = self.cleaned_data["what"]
        return None if what == EVERYTHING else int(what)
