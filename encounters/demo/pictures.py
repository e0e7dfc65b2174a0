"""The demo's pictures. They are drawn here, so that it needs nobody's photographs."""

import io
import math
import random

from PIL import Image, ImageDraw, ImageOps

from campaign.photos.process import Jpeg
from territories.maps.inks import PAPER

# Pillow draws jagged edges, so each picture is drawn at twice the size that is stored.
WIDTH, HEIGHT = 2000, 1400
INK, FAINT, STONE, MOSS = "#26201a", "#d3c6ab", "#c9b791", "#a5ab7f"
Point = tuple[float, float]


def city_at_dusk() -> Jpeg:
    """Three ranks of roofs against a red sky."""
    chance, height = random.Random(5), HEIGHT * 2 // 3
    sky = ImageOps.colorize(Image.linear_gradient("L"), "#2b1a24", "#f0c078", "#a8452f")
    image = sky.resize((WIDTH, height))
    pen = ImageDraw.Draw(image)
    pen.circle((1450, 330), 130, fill="#f6e3b4")
    for ground, colour in ((620, "#7c3a2e"), (760, "#47242a"), (900, "#1b1416")):
        left = -40
        while left < WIDTH:
            right, top = left + chance.randint(80, 190), ground - chance.randint(50, 200)
            peak = ((left + right) / 2, top - chance.choice((0, 45, 60, 60, 170)))
            pen.polygon([(left, height), (left, top), peak, (right, top), (right, height)], fill=colour)
            pen.rectangle((right - 32, top - 65, right - 14, top), fill=colour)
            for x in range(left + 22, right - 30, 40):
                if ground > 700 and chance.random() < 0.35:
                    pen.rectangle((x, top + 24, x + 12, top + 48), fill="#e8b04e")
            left = right
    return _jpeg(image)


def plan_of_a_table(seed: int, upper_colour: str, lower_colour: str) -> Jpeg:
    """A table from above: ruins and trees, and how each crew came forward between them."""
    chance = random.Random(seed)
    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    for step in range(100, WIDTH, 100):
        pen.line((step, 0, step, HEIGHT), FAINT, 2)
        pen.line((0, step, WIDTH, step), FAINT, 2)
    for x in range(440, WIDTH - 300, 374):
        for y in (380, 700, 1020):
            _terrain(pen, (x, y + chance.randint(-50, 50)), chance)
    for x in range(253, WIDTH - 200, 374):
        meeting = chance.randint(520, 880)
        _advance(pen, (x + chance.randint(-50, 50), 150), (x - 10, meeting - 40), upper_colour)
        _advance(pen, (x + chance.randint(-50, 50), HEIGHT - 150), (x + 10, meeting + 40), lower_colour)
    pen.rectangle((0, 0, WIDTH, HEIGHT), outline=PAPER, width=40)
    pen.rectangle((40, 40, WIDTH - 40, HEIGHT - 40), outline=INK, width=8)
    return _jpeg(image)


def _terrain(pen: ImageDraw.ImageDraw, centre: Point, chance: random.Random) -> None:
    x, y = centre
    if chance.random() < 0.35:
        for _ in range(5):
            tree = (x + chance.randint(-55, 55), y + chance.randint(-55, 55))
            pen.circle(tree, chance.randint(32, 50), MOSS, INK, 4)
    else:
        across, down = chance.randint(60, 105), chance.randint(55, 100)
        pen.rectangle((x - across, y - down, x + across, y + down), STONE, INK, 6)
        for corner in (-1, 1):
            ridge = (x + corner * across / 2, y)
            pen.line(
                [(x + corner * across, y - down), ridge, (x + corner * across, y + down), ridge, centre],
                INK,
                3,
            )


def _advance(pen: ImageDraw.ImageDraw, start: Point, end: Point, colour: str) -> None:
    heading = math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))
    pen.line([start, end], colour, 14)
    pen.regular_polygon((*end, 36), 3, heading + 180, colour)
    pen.circle(start, 44, colour, INK, 6)


def _jpeg(image: Image.Image) -> Jpeg:
    small, out = image.reduce(2), io.BytesIO()
    small.save(out, "JPEG", quality=85)
    return Jpeg(out.getvalue(), small.width, small.height)
