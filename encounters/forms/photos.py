"""The field by which a notice or a battle report gains, captions and loses its pictures.

A browser cannot be handed a file back. So when a form is refused, each picture that was read comes back inside it,
re-encoded and signed, and need not be uploaded again.
"""

import base64
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile

from campaign import limits
from campaign.photos.formats import ACCEPTED
from campaign.photos.process import Jpeg
from campaign.refusal import Refusal
from campaign.source import Source
from campaign.uploads import printable_name
from encounters.models import Photo
from encounters.services.photos import NewPhoto, PhotoChanges, clean_caption, read_photo

SALT = "a picture that a form carries"


class Sent(NamedTuple):
    """The widget's inputs, each by its name without the field's, and the files that were chosen."""

    inputs: Mapping[str, str]
    files: list[UploadedFile]


NOTHING_SENT = Sent({}, [])


class Carried(NamedTuple):
    """A picture that has been read, and is not yet stored."""

    name: str
    jpeg: Jpeg
    caption: str

    @property
    def token(self) -> str:
        data, *facts = self.jpeg
        return signing.Signer(salt=SALT).sign_object([self.name, base64.b64encode(data).decode(), *facts])

    @classmethod
    def from_token(cls, token: str, caption: str) -> "Carried":
        try:
            name, data, *facts = signing.Signer(salt=SALT).unsign_object(token)
        except signing.BadSignature:
            raise Refusal("unreadable", "A picture was lost on the way. Choose it again.") from None
        return cls(name, Jpeg(base64.b64decode(data), *facts), caption)


class StoredRow(NamedTuple):
    """A stored picture, as the form shows it."""

    photo: Photo
    caption: str
    # The caption when the form was opened. One that is left alone does not replace a change made since.
    first_caption: str
    is_removed: bool

    @classmethod
    def of(cls, photo: Photo, sent: Sent) -> "StoredRow":
        first_caption = sent.inputs.get(f"{photo.number}-was", photo.caption)
        caption = sent.inputs.get(f"{photo.number}-caption", first_caption)
        return cls(photo, caption, first_caption, f"{photo.number}-remove" in sent.inputs)


class PhotosWidget(forms.Widget):
    template_name = "encounters/news/_photos_widget.html"
    needs_multipart_form = True

    def __init__(self) -> None:
        super().__init__()
        self.stored: list[Photo] = []
        self.carried: list[Carried] = []
        self.most = limits.PHOTOS

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Sent:
        prefix = f"{name}-"
        inputs = {key.removeprefix(prefix): value for key, value in data.items() if key.startswith(prefix)}
        return Sent(inputs, files.getlist(name) if files else [])

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return False

    def format_value(self, value: object) -> None:
        return None

    def get_context(self, name: str, value: Sent | None, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return {
            **super().get_context(name, value, attrs),
            "stored": [StoredRow.of(photo, value or NOTHING_SENT) for photo in self.stored],
            "carried": self.carried,
            "most": self.most,
            "accepted": ACCEPTED,
            "most_bytes": limits.FILE_BYTES,
            "longest_caption": limits.CAPTION,
        }


class PhotosField(forms.Field):
    """Its value is `PhotoChanges`. Cleaning it decodes the uploads, so validate the form before taking the lock."""

    widget: PhotosWidget

    def __init__(self) -> None:
        super().__init__(label="Pictures", required=False, widget=PhotosWidget())
        self.account_id: int | None = None

    def offer(self, stored: Iterable[Photo], account_id: int | None, others: int = 0) -> None:
        """`account_id` is the uploader's. `others` is how many pictures the game has in other people's reports."""
        self.account_id = account_id
        self.widget.stored, self.widget.most = list(stored), max(0, limits.PHOTOS - others)
        taken = f" Other reports on this game have {others} of them." if others else ""
        self.help_text = (
            f"Up to {limits.PHOTOS}, as PNG, JPEG or WebP.{taken} "
            "They are made smaller, and where and when they were taken is stripped out."
        )

    def clean(self, sent: Sent) -> PhotoChanges:
        rows = [StoredRow.of(photo, sent) for photo in self.widget.stored]
        self.widget.carried = []
        faults = list(self._take_in(sent))
        try:
            added = [NewPhoto(each.jpeg, clean_caption(each.caption)) for each in self.widget.carried]
            captions = {
                row.photo.number: clean_caption(row.caption)
                for row in rows
                if row.caption != row.first_caption
            }
        except Refusal as refusal:
            faults.append(refusal.message)
        if faults:
            raise forms.ValidationError(list(faults))
        removed = [row.photo.number for row in rows if row.is_removed]
        return PhotoChanges(added, captions, removed, self.account_id)

    def _take_in(self, sent: Sent) -> Iterator[str]:
        """Gives the widget each picture that can be read, and yields the fault of each that cannot."""
        carried = self.widget.carried
        # A form can carry a full set from each of two sendings, of which some must then be removed.
        for index in range(2 * limits.PHOTOS):
            token = sent.inputs.get(f"carried-{index}")
            if token and f"carried-{index}-remove" not in sent.inputs:
                try:
                    carried.append(Carried.from_token(token, sent.inputs.get(f"carried-{index}-caption", "")))
                except Refusal as refusal:
                    yield refusal.message
        room = min(limits.PHOTOS, 2 * limits.PHOTOS - len(carried))
        for index, file in enumerate(sent.files[:room]):
            name = printable_name(str(file.name))
            try:
                jpeg = read_photo(Source.read(name, file))
            except Refusal as refusal:
                yield refusal.message
            else:
                carried.append(Carried(name, jpeg, sent.inputs.get(f"new-{index}-caption", "")))
        if unread := len(sent.files[room:]):
            yield f"There can be at most {limits.PHOTOS} pictures, so the last {unread} that you chose were left out."


def offer_photos(
    form: forms.BaseForm, stored: Iterable[Photo], account_id: int | None, others: int = 0
) -> None:
    """Fills the form's `PhotosField`, which is called `photos`."""
    field = form.fields["photos"]
    if not isinstance(field, PhotosField):
        raise TypeError("photos is not a PhotosField.")
    field.offer(stored, account_id, others)
