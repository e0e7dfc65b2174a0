"""The map as a picture that is seen small: flat colours, a few large labels, and nothing to click."""

from collections.abc import Iterator, Sequence
from html import escape

from territories.geometry.lettering import Label
from territories.geometry.plan_format import Plan, PlannedLand
from territories.maps.draw import Paint, Placed, ViewBox, label_text
from territories.maps.inks import INK, PAPER, RIPPLE, SEA, patterns
from territories.maps.inset import centre

# In pixels: how wide a typical territory must be to bear a label.
LEGIBLE_UNIT = 34
# A pin, or land that is too small for its label, is given a round marker that bears it. The more of them there are,
# the smaller each is: these are the most markers of each radius, in pixels. More still would hide the map.
MARKER_RADII = ((12, 23), (60, 16))
FAINT_OPACITY = 0.26
# What shows around a picture whose proportions are not the vignette's.
MOUNT = "#e4d7b8"


class Vignette:
    """A plan, fitted into so many pixels. `picture` is the address of the club's own picture, if it has one."""

    def __init__(self, plan: Plan, width: int, height: int, picture: str = "", foot: int = 0) -> None:
        """`foot` is how many pixels at the bottom the land keeps clear of."""
        self.plan, self.picture = plan, picture
        self.width, self.height, self.foot = width, height, foot
        self.box = ViewBox.of(plan)
        # The length of one pixel, in map units.
        self.pixel = max(self.box.width / width, self.box.height / (height - foot))
        self.unit_pixels = plan["unit"] / self.pixel

    def drawn(self, picked: Sequence[Paint], faint: Sequence[Paint] = (), by_holder: bool = False) -> str:
        """`picked` land bears its number or, `by_holder`, its holder's initials. Other land has no label."""
        chosen = self._placed(picked)
        # A line of at most one pixel is much quicker to draw than a wider one.
        hairline = self.pixel * min(1, self.unit_pixels / 30)
        parts = [
            f'<rect width="{self.width}" height="{self.height}" fill="{MOUNT if self.picture else SEA}"/>',
            # Clipping to the box would only cost time, and cut a marker at its edge in half.
            f'<svg width="{self.width}" height="{self.height - self.foot}" viewBox="{self.box}" overflow="visible">',
            f"<defs>{patterns(11 * self.pixel)}</defs>{self._background()}",
            f'<g fill-rule="evenodd" stroke-linejoin="round"><g fill-opacity="{FAINT_OPACITY}">',
            *(
                _filled(self._shape(land), paint._replace(salted=False))
                for paint, land in self._placed(faint)
            ),
            f'</g><g stroke="{INK}">',
            *self._outlines(hairline),
            f'<g stroke-width="{hairline * (1 if by_holder else 3.5):.2f}" fill-opacity="{0.7 if self.picture else 1}">',
            *(_filled(self._shape(land), paint) for paint, land in chosen),
            '</g></g><g text-anchor="middle">',
            *self._labels(chosen, by_holder),
            "</g></g></svg>",
        ]
        return "".join(parts)

    def _placed(self, paints: Sequence[Paint]) -> list[Placed]:
        """The larger come first, so that one placed inside another stays on top."""
        lands = self.plan["lands"]
        placed = [Placed(paint, land) for paint in paints if (land := lands.get(str(paint.pk)))]
        return sorted(placed, key=lambda territory: -territory.breadth) if self.picture else placed

    def _background(self) -> str:
        if self.picture:
            box = self.box
            frame = f'x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}"'
            edge = f'<rect {frame} fill="none" stroke="{INK}" stroke-width="{2 * self.pixel:.1f}"/>'
            return f'<image href="{escape(self.picture)}" {frame} preserveAspectRatio="none"/>{edge}'
        shallows = f'stroke="{RIPPLE}" stroke-opacity=".3" stroke-width="{22 * self.pixel:.0f}"'
        return (
            f'<defs><path id="coast" d="{self.plan["coast"]}" fill-rule="evenodd"/></defs>'
            f'<use href="#coast" fill="{PAPER}" {shallows} stroke-linejoin="round" paint-order="stroke"/>'
        )

    def _outlines(self, hairline: float) -> Iterator[str]:
        shapes = "".join(land["d"] for land in self.plan["lands"].values() if "pin" not in land)
        yield f'<path d="{shapes}" fill="none" stroke-width="{hairline:.2f}" stroke-opacity=".4"/>'
        if not self.picture:
            yield f'<use href="#coast" fill="none" stroke-width="{self.pixel * 3:.1f}"/>'

    def _shape(self, land: PlannedLand) -> str:
        if "pin" in land:
            return self._circle(land, min(max(self.unit_pixels * 0.23, 4), 12))
        return f'path d="{land["d"]}"'

    def _circle(self, land: PlannedLand, radius: float) -> str:
        x, y = centre(land)
        return f'circle cx="{x}" cy="{y}" r="{radius * self.pixel:.0f}"'

    def _labels(self, chosen: Sequence[Placed], by_holder: bool) -> Iterator[str]:
        small = []
        for territory in chosen:
            if "pin" in territory.land or self.unit_pixels < LEGIBLE_UNIT:
                small.append(territory)
            elif by_holder:
                yield self._label(territory, by_holder, min(self.unit_pixels * 0.38, 34))
            else:
                yield self._label(territory, by_holder, min(max(self.unit_pixels * 0.5, 26), 40))
        if radius := next((radius for most, radius in MARKER_RADII if len(small) <= most), 0):
            for territory in small:
                marker = _filled(self._circle(territory.land, radius), territory.paint)
                yield f'<g stroke="{INK}" stroke-width="{radius * self.pixel / 8:.1f}">{marker}</g>'
                yield self._label(territory, by_holder, radius * (0.95 if by_holder else 1.15))

    def _label(self, territory: Placed, by_holder: bool, pixels: float) -> str:
        paint = territory.paint
        words = (paint.tint.initials if paint.tint else "") if by_holder else str(paint.number)
        size = round(pixels * self.pixel * 2.6 / max(len(words), 2.6))
        halo = f'stroke="{PAPER}" stroke-opacity=".8" paint-order="stroke"'
        return f'<g fill="{INK}" {halo}>{label_text(Label(*centre(territory.land), size, (words,)))}</g>'


def _filled(shape: str, paint: Paint) -> str:
    colour = escape(paint.tint.colour) if paint.tint else PAPER
    return f'<{shape} fill="{colour}"/>' + (f'<{shape} fill="url(#salt)"/>' if paint.salted else "")
