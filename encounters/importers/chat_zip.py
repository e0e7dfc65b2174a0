"""The zip in which WhatsApp exports a chat, with or without its pictures."""

import io
import zipfile
from pathlib import PurePosixPath

from campaign.refusal import listed, quoted
from campaign.source import Source
from campaign.tabular.workbook import ZIP_ERRORS

# An xlsx or ods file is a zip too, with one of these in it.
IN_A_WORKBOOK = {"[Content_Types].xml", "content.xml", "xl/workbook.xml"}


def is_zipped_chat(source: Source) -> bool:
    return bool(_texts_in(source))


def unzipped(source: Source) -> Source:
    """The chat in a zip, or the source itself if it is no such zip."""
    texts = _texts_in(source)
    if not texts:
        return source
    # People send text files to a chat, and those are exported beside it.
    chats = [
        name for name in texts if name.endswith("_chat.txt") or "whatsapp" in PurePosixPath(name).name.lower()
    ]
    member, *others = chats or texts
    if others:
        each = listed([quoted(name) for name in (member, *others)])
        raise source.refusal(f"{each} could each be the chat. Unzip it, and choose one.")
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive, archive.open(member) as file:
            return Source.read(source.name, file)
    except ZIP_ERRORS as error:
        raise source.refusal("it is damaged, or has a password. Export the chat again.") from error


def _texts_in(source: Source) -> list[str]:
    if not source.data.startswith(b"PK\x03\x04"):
        return []
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            members = archive.namelist()
    except ZIP_ERRORS:
        return []
    if IN_A_WORKBOOK.intersection(members):
        return []
    return [name for name in members if name.lower().endswith(".txt") and not name.startswith("__MACOSX/")]
