"""A file that a form takes, and can carry through its previews without the server keeping it."""

import base64
import binascii
import zlib

from django import forms

from campaign import limits
from campaign.refusal import Refusal
from campaign.source import Source
from campaign.text import UNSTORABLE

# What messages call a paste, in place of a file's name.
PASTE_NAME = "the pasted text"


class UploadForm(forms.Form):
    file = forms.FileField(required=False, allow_empty_file=True)
    # `pasted`, where a form has it, is the other way to give the file.
    missing = "Choose a file."

    def source(self) -> Source:
        """The chosen file, else the pasted text, else the file that an earlier step carried here."""
        data = self.data
        if file := self.files.get("file"):
            return Source.read(printable_name(str(file.name)), file)
        if data.get("pasted", "").strip():
            return Source(PASTE_NAME, data["pasted"].encode(errors="replace")).within_limit()
        if not data.get("carried"):
            raise Refusal("unreadable", self.missing, "file")
        try:
            unpacked = zlib.decompressobj().decompress(
                base64.b64decode(data["carried"]), limits.FILE_BYTES + 1
            )
        except (binascii.Error, zlib.error, ValueError):
            raise Refusal("unreadable", "The file was lost on the way. Choose it again.", "file") from None
        return Source(printable_name(data.get("carried_name", "the file")), unpacked).within_limit()


def carried(source: Source) -> dict[str, str]:
    """Hidden fields that bring the same file back with the next step."""
    return {"carried": base64.b64encode(zlib.compress(source.data, 3)).decode(), "carried_name": source.name}


def printable_name(name: str) -> str:
    """An upload's name, as a message can quote it."""
    return UNSTORABLE.sub("", name)[: limits.NAME]
