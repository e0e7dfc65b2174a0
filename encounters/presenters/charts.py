"""Charts as SVG, each drawn from the same figures that its table shows."""

import datetime as dt
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from campaign.models import Master
from encounters.ledger import order, state
from encounters.presenters.moment import Moment
from encounters.presenters.paints import short_date, tints_of
from encounters.presenters.standings import standings
from encounters.presenters.tenures import Tenure
from encounters.rules.control import control
from encounters.rules.values import Holding
from territories.geometry import lettering
from territories.maps.draw import Tint
from territories.maps.inks import FONT_FAMILY, INK, PAPER, patterns

# How many Masters the control chart names, and the dashes that tell their lines apart without colour.
LEADERS = 6
DASHES = ("none", "9 4", "2 4", "12 4 2 4", "none", "5 5")
MOST_DAYS = 120

# Sizes, in the SVG's own units.
WIDTH = 760
FONT_SIZE = 19
LABEL_SPACING = 21
PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, PLOT_BOTTOM = 58, 530, 22, 330
STRIP_MARGIN = 8

# The control chart has this many bands between its grid lines, each as tall as one of these percentages.
BANDS = 4
BAND_HEIGHTS = (2, 5, 10, 20, 25)


class DayShares(NamedTuple):
    """Each Master's control at the end of a day. The day is None for the opening position."""

    day: dt.date | None
    shares: list[float]


class Series(NamedTuple):
    """Control over time. Each row's shares are in the order of `masters`."""

    masters: list[Master]
    rows: list[DayShares]


class _Step(NamedTuple):
    day: dt.date
    territory: int
    holding: Holding


def control_over_time(moment: Moment) -> Series:
    """Masters are in the order of the standings. A long campaign is thinned to evenly spaced days of play."""
    cast = moment.cast
    masters = [row.master for row in standings(moment)]
    board = state.board_before(cast, state.START)
    changes = cast.campaign.changes.values_list("position", "territory", "holder", "salted")
    # The changes are read twice, so that they are never all in memory.
    steps = (
        _Step(order.date_at(position), cast.numbers_by_pk[territory], Holding(holder, salted))
        for position, territory, holder, salted in changes.iterator()
    )
    days = set(map(order.date_at, changes.values_list("position", flat=True).iterator()))
    # Thinned from the latest day backwards, so that the latest is always shown.
    latest_first = sorted(days, reverse=True)
    shown_days = set(latest_first[:: len(latest_first) // MOST_DAYS + 1])

    def shares() -> list[float]:
        return [control(board.counted[master.pk], len(board.holdings)) for master in masters]

    rows = [DayShares(None, shares())]
    for day, steps_of_day in groupby(steps, key=lambda step: step.day):
        for step in steps_of_day:
            board.put(step.territory, step.holding)
        if day in shown_days:
            rows.append(DayShares(day, shares()))
    return Series(masters, rows)


def control_chart(series: Series) -> str:
    """A line for each Master. The leaders' are bold and named at their ends, and the rest are faint."""
    rows = [DayShares._make(row) for row in series.rows]
    if len(rows) == 1:
        # A line needs two points.
        rows *= 2
    highest = max((share for row in rows for share in row.shares), default=0)
    band = next(height for height in BAND_HEIGHTS if highest <= BANDS * height)
    ceiling = BANDS * band

    faint, bold = [], []
    label_y = 0.0
    for index, master in enumerate(series.masters):
        heights = [_y(row.shares[index], ceiling) for row in rows]
        if index >= LEADERS:
            faint.append(_polyline(master, heights, 'opacity=".45"'))
            continue
        # Level with the line's end if it can be: below the label before, and with room for those after.
        lowest = PLOT_BOTTOM - LABEL_SPACING * (LEADERS - 1 - index)
        label_y = min(max(heights[-1], label_y + LABEL_SPACING), lowest)
        style = f'stroke-width="3.5" stroke-dasharray="{DASHES[index]}"'
        bold += [_polyline(master, heights, style), _line_label(master, label_y, style)]
    dates = _date_labels(PLOT_LEFT, PLOT_RIGHT, PLOT_BOTTOM + 26, "The start", rows[-1].day)
    return _document(372, "Control over time", [*reversed(faint), *_grid(band), dates, *bold])


def _y(share: float, ceiling: int) -> float:
    """How far down to draw a share, on a chart whose top is `ceiling` per cent."""
    return PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * share / ceiling


def _grid(band: int) -> Iterator[str]:
    ceiling = BANDS * band
    for share in range(0, ceiling + 1, band):
        y = _y(share, ceiling)
        yield f'<path d="M{PLOT_LEFT} {y:.0f}H{PLOT_RIGHT}" stroke="{INK}" opacity=".2"/>'
        yield f'<text x="{PLOT_LEFT - 8}" y="{y + 5:.0f}" text-anchor="end">{share}%</text>'


def _polyline(master: Master, heights: Sequence[float], style: str) -> str:
    across, gaps = PLOT_RIGHT - PLOT_LEFT, len(heights) - 1
    points = " ".join(f"{PLOT_LEFT + across * index / gaps:.0f},{y:.0f}" for index, y in enumerate(heights))
    return (
        f'<polyline points="{points}" fill="none" stroke-linejoin="round" stroke="{master.colour}" {style}/>'
    )


def _line_label(master: Master, y: float, style: str) -> str:
    """A sample of the Master's line, and their name."""
    name = escape(lettering.shortened(master.name, 9.5))
    return (
        f'<path d="M{PLOT_RIGHT + 10} {y:.0f}h26" stroke="{master.colour}" {style}/>'
        f'<text x="{PLOT_RIGHT + 42}" y="{y + 5:.0f}">{name}</text>'
    )


def holders_strip(moment: Moment, tenures: Sequence[Tenure]) -> str:
    """A territory's holders as a row of boxes, each as wide as its tenure was long."""
    tints = tints_of(moment, "master")
    lengths = [max(tenure.days, 1) for tenure in tenures]
    width_of_a_day = (WIDTH - 2 * STRIP_MARGIN) / max(sum(lengths), 1)
    parts = [f"<defs>{patterns(12)}</defs>"]
    x = float(STRIP_MARGIN)
    for tenure, days in zip(tenures, lengths, strict=True):
        tint = tints.get(tenure.holder.pk) if tenure.holder else None
        width = days * width_of_a_day
        parts += [_tenure_box(tint, x, width), _tenure_label(tint, x, width)]
        x += width
    if tenures:
        first, last = short_date(tenures[0].start), tenures[-1].end
        parts.append(_date_labels(STRIP_MARGIN, WIDTH - STRIP_MARGIN, 82, first, last))
    return _document(92, "Holders over time", parts)


def _tenure_box(tint: Tint | None, x: float, width: float) -> str:
    fills = [tint.colour if tint else PAPER]
    if tint and tint.texture:
        fills.append(f"url(#x{tint.texture})")
    outline = f'stroke="{INK}" stroke-width="{min(1, width / 8):.1f}"'
    return "".join(
        f'<rect x="{x:.1f}" y="8" width="{width:.1f}" height="52" {outline} fill="{fill}"/>' for fill in fills
    )


def _tenure_label(tint: Tint | None, x: float, width: float) -> str:
    """The holder's name if it fits the box, or else their initials, or else nothing."""
    labels = (tint.name, tint.initials) if tint else ("Unclaimed",)
    label = next((text for text in labels if lettering.width(text) * FONT_SIZE + 6 < width), "")
    if not label:
        return ""
    halo = f'stroke="{PAPER}" stroke-width="4" stroke-linejoin="round" paint-order="stroke"'
    return f'<text x="{x + width / 2:.0f}" y="40" text-anchor="middle" {halo}>{escape(label)}</text>'


def _date_labels(left: int, right: int, y: int, first: str, last: dt.date | None) -> str:
    """The labels at the two ends of the time axis."""
    return (
        f'<text x="{left}" y="{y}">{first}</text>'
        f'<text x="{right}" y="{y}" text-anchor="end">{short_date(last) if last else ""}</text>'
    )


def _document(height: int, title: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="{FONT_FAMILY}" '
        f'font-size="{FONT_SIZE}" fill="{INK}"><title>{title}</title>'
        f'<rect width="{WIDTH}" height="{height}" fill="{PAPER}"/>{"".join(parts)}</svg>'
    )
