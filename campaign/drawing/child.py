"""The program that draws one picture: `child.py SECONDS OPTIONS`, with SVG on its input and PNG on its output.

OPTIONS are resvg's and `most_bytes`, as JSON. It imports nothing of the project, so that it starts quickly and
stays small.
"""

import faulthandler
import io
import json
import sys

import resvg_py

# With the last, four pixels fit in a byte before they are compressed.
PALETTE_SIZES = (256, 128, 64, 32, 16, 8, 4)


def within(png: bytes, most_bytes: int) -> bytes:
    """The picture with as many colours as fit in so many bytes."""
    from PIL import Image

    image = Image.open(io.BytesIO(png)).convert("RGB")
    for colours in PALETTE_SIZES:
        out = io.BytesIO()
        image.quantize(colours, Image.Quantize.FASTOCTREE).save(out, "PNG")
        if out.tell() <= most_bytes:
            return out.getvalue()
    raise ValueError(f"The picture does not fit in {most_bytes} bytes.")


if __name__ == "__main__":
    seconds, options = float(sys.argv[1]), json.loads(sys.argv[2])
    # It ends by itself, in case the server that would have ended it has been killed.
    faulthandler.dump_traceback_later(seconds, exit=True)
    limit = options.pop("most_bytes", 0)
    drawn = resvg_py.svg_to_bytes(sys.stdin.buffer.read().decode(), **options)
    sys.stdout.buffer.write(within(drawn, limit) if 0 < limit < len(drawn) else drawn)
