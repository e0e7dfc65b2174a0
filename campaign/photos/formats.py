"""Telling a file's format from its first bytes, so that one which cannot be read is refused by name."""

import re

from campaign.source import Source

# For a file input's `accept`. Offered just these, an iPhone turns its HEIC photos into JPEG as it sends them.
ACCEPTED = "image/png,image/jpeg,image/webp"
READABLE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
NOT_WHOLE = "it is not a whole PNG, JPEG or WebP picture."
SAVE_IT_AGAIN = "Save it as a JPEG or a PNG, or take a screenshot of it, and upload that."
FROM_AN_IPHONE = (
    "On an iPhone, choose it from the photo library, which sends it as a JPEG. "
    "On a computer, open it and export it as a JPEG."
)
# How each format begins, what it is called, and what to do. The first that matches counts.
OTHER_FORMATS = (
    (rb"....ftyp(?:mif1.{4,24})?avi[fs]", "an AVIF picture", SAVE_IT_AGAIN),
    (rb"....ftyp(?:hei[cxms]|hev[cx]|m[is]f1)", "a HEIC photo", FROM_AN_IPHONE),
    (rb"....ftypcrx |II\*\x00....CR|IIR[OS]|IIU\x00|FUJIFILM", "a camera's raw file", SAVE_IT_AGAIN),
    (
        rb"....(?:ftyp|moov)|\x1a\x45\xdf\xa3|RIFF....AVI ",
        "a video",
        "Take a screenshot of the moment that you want, and upload that.",
    ),
    (rb"GIF8[79]a", "a GIF", SAVE_IT_AGAIN),
    (rb"%PDF-", "a PDF", "Take a screenshot of the page that you want, and upload that."),
    (rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<svg", "an SVG drawing", SAVE_IT_AGAIN),
    (rb"II[*+]\x00|MM\x00[*+]", "a TIFF or a camera's raw file", SAVE_IT_AGAIN),
    (rb"BM....\x00{4}", "a BMP picture", SAVE_IT_AGAIN),
    (rb"\xff\x0a|....JXL ", "a JPEG XL picture", SAVE_IT_AGAIN),
    (rb"8BPS", "a Photoshop file", SAVE_IT_AGAIN),
    (rb"PK\x03\x04", "a zip or an office document", "Take the pictures out of it, and upload those."),
)
OPENING_BYTES = 2000


def check_format(source: Source) -> None:
    """Refuses a file that does not begin as a PNG, a JPEG or a WebP does, whatever its name says."""
    opening = source.data[:OPENING_BYTES]
    if READABLE.match(opening):
        return
    if not opening:
        raise source.refusal("it is empty. If it is kept in the cloud, download it first.")
    for pattern, called, advice in OTHER_FORMATS:
        if re.match(pattern, opening, re.DOTALL):
            raise source.refusal(f"it is {called}, and only PNG, JPEG and WebP can be read. {advice}")
    raise source.refusal(f"{NOT_WHOLE} {SAVE_IT_AGAIN}")
