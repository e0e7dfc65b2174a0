"""The program that re-encodes one picture: `child.py SECONDS OPTIONS`, with the upload on its input.

OPTIONS are the arguments of `reencode`, as JSON. It prints a line of JSON, and then the JPEG unless that line names a
fault. It imports nothing of the project, so that it starts quickly and stays small.
"""

import faulthandler
import io
import json
import sys
from contextlib import suppress

from PIL import ExifTags, Image, ImageOps

FORMATS = ["PNG", "JPEG", "WEBP"]


class TooLarge(Exception):
    """The picture has more pixels than may be decoded."""


def reencode(
    upload: bytes, longest_side: int, most_pixels: int, quality: int, background: str
) -> tuple[dict[str, object], bytes]:
    """What there is to say about the picture, and its JPEG."""
    opened = Image.open(io.BytesIO(upload), formats=FORMATS)
    if opened.width * opened.height > most_pixels:
        raise TooLarge
    # The further frames of a phone's JPEG are a depth map or a preview, and no animation.
    was_animated = opened.format != "MPO" and getattr(opened, "is_animated", False)
    scale = min(1, longest_side / max(opened.size))
    size = (max(1, round(opened.width * scale)), max(1, round(opened.height * scale)))
    # A JPEG is then decoded at a fraction of its size.
    opened.draft(None, size)
    opened.load()
    small = _with_smooth_colours(opened).resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    small = _in_srgb(small, opened.info.get("icc_profile")).convert("RGBA")
    # Only pixels are copied to the new image, so no metadata can follow them.
    flat = Image.new("RGB", size, background)
    flat.paste(small, mask=small)
    flat = _upright(flat, opened)
    out = io.BytesIO()
    flat.save(out, "JPEG", quality=quality, optimize=True, progressive=True)
    return {"width": flat.width, "height": flat.height, "was_animated": was_animated}, out.getvalue()


def _with_smooth_colours(image: Image.Image) -> Image.Image:
    """In a mode whose pixels can be blended, as scaling does."""
    if image.mode == "I;16":
        # Pillow would clip 16-bit greys to white, so they are scaled to 8 bits first.
        return image.point(lambda grey: grey / 256).convert("L")
    if image.mode == "P" or "transparency" in image.info:
        return image.convert("RGBA")
    return image.convert("L") if image.mode == "1" else image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A phone's wider colours would look dull once their profile was stripped. A faulty profile is ignored."""
    if not profile or image.mode not in ("RGB", "RGBA", "CMYK"):
        return image
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError, ImportError):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image


def _upright(image: Image.Image, original: Image.Image) -> Image.Image:
    # Damaged EXIF raises errors of many kinds, and is no reason to refuse a picture that is whole.
    with suppress(Exception):
        image.getexif()[ExifTags.Base.Orientation] = original.getexif().get(ExifTags.Base.Orientation, 1)
        return ImageOps.exif_transpose(image)
    return image


def main() -> None:
    seconds, options = float(sys.argv[1]), json.loads(sys.argv[2])
    # It ends by itself, in case the server that would have ended it has been killed.
    faulthandler.dump_traceback_later(seconds, exit=True)
    # `most_pixels` takes the place of Pillow's own limit.
    Image.MAX_IMAGE_PIXELS = None
    try:
        answer, jpeg = reencode(sys.stdin.buffer.read(), **options)
    except TooLarge:
        answer, jpeg = {"fault": "too-large"}, b""
    except (OSError, ValueError, SyntaxError, EOFError):
        answer, jpeg = {"fault": "damaged"}, b""
    sys.stdout.buffer.write(json.dumps(answer).encode() + b"\n" + jpeg)


if __name__ == "__main__":
    main()
