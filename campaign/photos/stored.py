"""Checking a picture that comes from an archive, without decoding it."""

import io
import warnings

from campaign import limits
from campaign.source import Source

END_OF_JPEG = b"\xff\xd9"
# The one header that a stored picture has. EXIF, XMP, colour profiles and comments each have another.
PLAIN_HEADER = "APP0"


def size_of_stored(source: Source) -> tuple[int, int]:
    """Its width and height in pixels. Refuses anything but a whole JPEG with no metadata, as `reencode` writes."""
    from PIL import Image

    not_whole = source.refusal("it is not a whole JPEG picture.")
    try:
        with warnings.catch_warnings(action="ignore"):
            # This reads only the headers.
            opened = Image.open(io.BytesIO(source.data), formats=["JPEG"])
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise not_whole from error
    if not source.data.endswith(END_OF_JPEG):
        raise not_whole
    if opened.width * opened.height > limits.PIXELS:
        raise source.refusal(f"a picture can have at most {limits.PIXELS // 10**6} megapixels.", "limit")
    if any(header != PLAIN_HEADER for header, _ in getattr(opened, "applist", ())):
        raise source.refusal("it holds metadata, which no stored picture does.")
    return opened.size
