"""The club's own picture: taking it in, and handing it to a drawing."""

import base64
import io
import warnings

from campaign import limits
from campaign.models import Campaign
from campaign.source import Source
from territories.geometry.plan_format import Plan
from territories.maps.inks import PAPER
from territories.models import Picture

# The longer side of a stored picture: at most this many pixels, and always this many map units.
LONGEST_PIXELS = 2400
LONGEST_UNITS = 4000


def read_picture(source: Source) -> Picture:
    """An uploaded picture as an unsaved JPEG: upright, no larger than a page needs, and without metadata."""
    from PIL import Image, ImageOps

    too_large = source.refusal(f"a picture can have at most {limits.PIXELS // 10**6} megapixels.", "limit")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(io.BytesIO(source.data), formats=["PNG", "JPEG", "WEBP"])
        if opened.width * opened.height > limits.PIXELS:
            raise too_large
        opened.draft("RGB", (LONGEST_PIXELS, LONGEST_PIXELS))
        # Pillow would clip 16-bit greys to white, so they are scaled to 8 bits first.
        image = opened.point(lambda grey: grey / 256) if opened.mode == "I;16" else opened
        image = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise source.refusal("it is not a whole PNG, JPEG or WebP picture.") from error
    image.thumbnail((LONGEST_PIXELS, LONGEST_PIXELS))
    flat, out = Image.new("RGB", image.size, PAPER), io.BytesIO()
    flat.paste(image, mask=image)
    flat.save(out, "JPEG", quality=84, optimize=True)
    width, height = (max(1, round(side * LONGEST_UNITS / max(image.size))) for side in image.size)
    return Picture(data=out.getvalue(), width=width, height=height)


def stored_bytes(campaign: Campaign) -> bytes:
    return bytes(Picture.objects.filter(campaign=campaign).values_list("data", flat=True).first() or b"")


def embedded(campaign: Campaign, plan: Plan) -> str:
    """The picture as a data address, if this plan is drawn on one."""
    if not plan.get("picture"):
        return ""
    return f"data:image/jpeg;base64,{base64.b64encode(stored_bytes(campaign)).decode()}"
