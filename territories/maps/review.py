"""Drawing a map file for its review. Each shape is a link to its row in the list."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from territories.maps.draw import label_text
from territories.maps.inks import FONT_FAMILY

if TYPE_CHECKING:
    from territories.geometry.regions import Layer


def draw_review(layer: "Layer", labels: Sequence[str], fates: Sequence[str]) -> str:
    """`labels` and `fates` have one for each of the layer's `shapes`. The stylesheet colours each by its fate."""
    from territories.geometry.sketch import sketch

    view_box, shapes = sketch(layer, labels)
    links, texts = [], []
    for place, d, label, is_veiled in shapes:
        state = f'data-region="{place}" data-fate="{fates[place]}"' + ' class="veiled"' * is_veiled
        # The keyboard has the list, and need not pass through every shape to reach it.
        links.append(
            f'<a href="#row-{place}" tabindex="-1" {state}><title>{escape(labels[place])}</title><path d="{d}"/></a>'
        )
        texts.append(f"<g {state}>{label_text(label)}</g>")
    return (
        f'<svg class="map sketch" viewBox="{view_box}" role="group" aria-label="The regions in the file">'
        f'<g class="shapes">{"".join(links)}</g>'
        f'<g class="labels" aria-hidden="true" font-family="{FONT_FAMILY}">{"".join(texts)}</g></svg>'
    )
