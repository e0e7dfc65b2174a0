"""The map as a picture that is seen small: flat colours, a few large labels, and nothing to click."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from territories.geometry.lettering import Label
from territories.geometry.plan_format import Plan, PlannedLand
from territories.maps.draw import Paint, Placed, ViewBox, label_text
from territories.maps.inks import INK, PAPER, RIPPLE, SEA, patterns

# In pixels: a typical territory must be this wide to bear a label, and one that cannot is given a marker.
LEGIBLE_UNIT = 34
MARKER_RADIUS = 23
# More markers than this would hide the map.
MOST_MARKERS = 12
FAINT_OPACITY = 0.26


class Vignette:
    """A plan, fitted into so many pixels. `picture` is the address of the club's own picture, if it has one."""

    def __init__(self, plan: Plan, width: int, height: int, picture: str = "") -> None:
        self.plan, self.width, self.height, self.picture = plan, width, height, picture
        self.box = ViewBox.of(plan)
        # The length of one pixel, in map units.
        self.pixel = max(self.box.width / width, self.box.height / height)
        self.unit_pixels = plan["unit"] / self.pixel

    def drawn(self, picked: Sequence[Paint], faint: Sequence[Paint] = (), by_holder: bool = False) -> str:
        """`picked` land bears its number or, `by_holder`, its holder's initials. Other land has no label."""
        chosen = self._placed(picked)
        marks_small_land = not by_holder and len(chosen) <= MOST_MARKERS
        is_legible = self.unit_pixels >= LEGIBLE_UNIT
        marked = [each for each in chosen if marks_small_land and ("pin" in each.land or not is_legible)]
        labelled = [each for each in chosen if is_legible and "pin" not in each.land]
        hairline = min(1, self.unit_pixels / 30)
        size = f'width="{self.width}" height="{self.height}"'
        parts = [
            f'<rect {size} fill="{INK if self.picture else SEA}"/>',
            # Clipping to the box would only cost time, and cut a marker at its edge in half.
            f'<svg {size} viewBox="{self.box}" overflow="visible">',
            f"<defs>{patterns(11 * self.pixel)}</defs>",
            self._background(),
            f'<g stroke="{INK}" stroke-linejoin="round" fill-rule="evenodd">',
            *self._fills(self._placed(faint), FAINT_OPACITY, with_salt=False),
            *self._outlines(hairline),
            f'<g stroke-width="{self.pixel * hairline * (1 if by_holder else 3.5):.2f}">',
            *self._fills(chosen, 0.7 if self.picture else 1, is_outlined=True),
            *(self._marker(each) for each in marked),
            f'</g></g><g text-anchor="middle" fill="{INK}" stroke="{PAPER}" stroke-opacity=".8" ',
            'stroke-linejoin="round" paint-order="stroke">',
            *(self._label(each, by_holder) for each in (*labelled, *marked)),
            "</g></svg>",
        ]
        return "".join(parts)

    def _placed(self, paints: Sequence[Paint]) -> list[Placed]:
        lands = self.plan["lands"]
        return [Placed(paint, land) for paint in paints if (land := lands.get(str(paint.pk)))]

    def _background(self) -> str:
        if self.picture:
            box = self.box
            frame = f'x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}"'
            return f'<image href="{escape(self.picture)}" {frame} preserveAspectRatio="none"/>'
        shallows = f'stroke="{RIPPLE}" stroke-opacity=".3" stroke-width="{22 * self.pixel:.0f}"'
        return (
            f'<defs><path id="coast" d="{self.plan["coast"]}" fill-rule="evenodd"/></defs>'
            f'<use href="#coast" fill="{PAPER}" {shallows} stroke-linejoin="round" paint-order="stroke"/>'
        )

    def _outlines(self, hairline: float) -> Iterator[str]:
        shapes = "".join(land["d"] for land in self.plan["lands"].values() if "pin" not in land)
        yield f'<path d="{shapes}" fill="none" stroke-width="{self.pixel * hairline:.2f}" stroke-opacity=".4"/>'
        if not self.picture:
            yield f'<use href="#coast" fill="none" stroke-width="{self.pixel * 3:.1f}"/>'

    def _fills(
        self, placed: Sequence[Placed], opacity: float, with_salt: bool = True, is_outlined: bool = False
    ) -> Iterator[str]:
        """One path for all the land of each colour, which is far quicker to draw than one for each territory."""
        by_colour = defaultdict[str, list[str]](list)
        for paint, land in placed:
            by_colour[_colour(paint)].append(self._shape(land))
        edge = "" if is_outlined else ' stroke="none"'
        for colour, shapes in by_colour.items():
            yield f'<path d="{"".join(shapes)}" fill="{colour}" fill-opacity="{opacity}"{edge}/>'
        if with_salt and (salted := [self._shape(land) for paint, land in placed if paint.salted]):
            yield f'<path d="{"".join(salted)}" fill="url(#salt)"/>'

    def _shape(self, land: PlannedLand) -> str:
        if "pin" not in land:
            return land["d"]
        x, y = land["pin"]
        radius = round(max(self.plan["unit"] * 0.23, 4 * self.pixel))
        half_turn = f"a{radius} {radius} 0 1 0"
        return f"M{x - radius} {y}{half_turn} {2 * radius} 0{half_turn} {-2 * radius} 0Z"

    def _marker(self, territory: Placed) -> str:
        x, y = _centre(territory.land)
        circle = f'circle cx="{x}" cy="{y}" r="{MARKER_RADIUS * self.pixel:.0f}"'
        salt = f'<{circle} fill="url(#salt)" stroke="none"/>' if territory.paint.salted else ""
        return f'<{circle} fill="{_colour(territory.paint)}" stroke-width="{3 * self.pixel:.1f}"/>{salt}'

    def _label(self, territory: Placed, by_holder: bool) -> str:
        paint = territory.paint
        if by_holder:
            words, pixels = paint.tint.initials if paint.tint else "", min(self.unit_pixels * 0.38, 34)
        else:
            words = str(paint.number)
            pixels = min(max(self.unit_pixels * 0.5, 26), 40) * min(1, 2.6 / len(words))
        return label_text(Label(*_centre(territory.land), size=round(pixels * self.pixel), lines=(words,)))


def _colour(paint: Paint) -> str:
    return escape(paint.tint.colour) if paint.tint else PAPER


def _centre(land: PlannedLand) -> tuple[int, int]:
    x, y, *_ = land["pin"] if "pin" in land else land["rooms"][0]
    return x, y
