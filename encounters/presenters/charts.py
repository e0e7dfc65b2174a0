"""Charts as SVG, each drawn from the same figures that its table shows."""

import datetime as dt
from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from campaign.models import Master
from encounters.ledger import order, state
from encounters.presenters.moment import Moment
from encounters.presenters.paints import tints_of
from encounters.presenters.standings import standings
from encounters.presenters.tenures import Tenure
from encounters.rules.control import control
from encounters.rules.values import Holding
from territories.geometry import lettering
from territories.maps.inks import FONT_FAMILY, INK, PAPER, patterns

LEADERS = 6
MOST_DAYS = 120
DASHES = ("none", "9 4", "2 4", "12 4 2 4", "none", "5 5")


class Series(NamedTuple):
    masters: list[Master]
    # A day (None for the opening position) and each Master's control at its end.
    rows: list[tuple[dt.date | None, list[float]]]


def control_over_time(moment: Moment) -> Series:
    """Masters in today's order. A long campaign is thinned to evenly spaced days of play."""
    cast = moment.cast
    masters = [row.master for row in standings(moment)]
    board = state.board_before(cast, state.START)
    changes = list(cast.campaign.changes.values_list("position", "territory", "holder", "salted"))
    days = sorted({change[0] // order.PLACES_A_DAY for change in changes})
    kept = set(days[:: -(len(days) // MOST_DAYS + 1)])

    def shares() -> list[float]:
        return [control(board.counted[master.pk], len(board.holdings)) for master in masters]

    rows: list[tuple[dt.date | None, list[float]]] = [(None, shares())]
    for day, steps in groupby(changes, key=lambda change: change[0] // order.PLACES_A_DAY):
        for _, territory, holder, salted in steps:
            board.put(cast.numbers_by_pk[territory], Holding(holder, salted))
        if day in kept:
            rows.append((dt.date.fromordinal(day), shares()))
    return Series(masters, rows)


def control_chart(series: Series) -> str:
    """The leaders are drawn bold and named at their lines' ends; the rest are faint."""
    left, right, top, bottom = 58, 530, 22, 330
    rows = series.rows if series.rows[1:] else series.rows * 2
    highest = max((share for _, shares in rows for share in shares), default=0)
    step = next(step for step in (2, 5, 10, 20, 25) if highest <= 4 * step)
    parts = []

    def y(share: float) -> float:
        return bottom - (bottom - top) * share / (4 * step)

    for share in range(0, 4 * step + 1, step):
        parts.append(f'<path d="M{left} {y(share):.0f}H{right}" stroke="{INK}" opacity=".2"/>')
        parts.append(f'<text x="{left - 8}" y="{y(share) + 5:.0f}" text-anchor="end">{share}%</text>')
    parts.append(_ends(left, right, bottom + 26, "The start", rows[-1][0]))
    label_y = 0.0
    for index, master in enumerate(series.masters):
        points = " ".join(
            f"{left + (right - left) * n / (len(rows) - 1):.0f},{y(shares[index]):.0f}"
            for n, (_, shares) in enumerate(rows)
        )
        line = f'<polyline points="{points}" fill="none" stroke-linejoin="round" stroke="{master.colour}"'
        if index >= LEADERS:
            parts.insert(0, f'{line} opacity=".45"/>')
            continue
        style = f'stroke-width="3.5" stroke-dasharray="{DASHES[index]}"'
        label_y = min(max(y(rows[-1][1][index]), label_y + 21), bottom - 21 * (LEADERS - 1 - index))
        parts += [
            f'{line} {style}/><path d="M{right + 10} {label_y:.0f}h26" stroke="{master.colour}" {style}/>',
            f'<text x="{right + 42}" y="{label_y + 5:.0f}">{escape(lettering.shortened(master.name, 9.5))}</text>',
        ]
    return _document(760, 372, "Control over time", parts)


def holders_strip(moment: Moment, tenures: Sequence[Tenure]) -> str:
    tints = tints_of(moment, "master")
    lengths = [max(tenure.days, 1) for tenure in tenures]
    parts, x, scale = [f"<defs>{patterns(12)}</defs>"], 8.0, 744 / max(sum(lengths), 1)
    for tenure, days in zip(tenures, lengths, strict=True):
        tint, width = tints.get(tenure.holder and tenure.holder.pk), days * scale
        box = (
            f'<rect x="{x:.1f}" y="8" width="{width:.1f}" height="52" stroke="{INK}" '
            f'stroke-width="{min(1, width / 8):.1f}"'
        )
        parts.append(f'{box} fill="{tint.colour if tint else PAPER}"/>')
        parts.append(f'{box} fill="url(#x{tint.texture})"/>' if tint and tint.texture else "")
        names = (tint.name, tint.initials) if tint else ("Unclaimed",)
        if name := next((name for name in names if lettering.width(name) * 19 + 6 < width), ""):
            halo = f'stroke="{PAPER}" stroke-width="4" stroke-linejoin="round" paint-order="stroke"'
            parts.append(
                f'<text x="{x + width / 2:.0f}" y="40" text-anchor="middle" {halo}>{escape(name)}</text>'
            )
        x += width
    if tenures:
        parts.append(_ends(8, 752, 82, _day(tenures[0].start), tenures[-1].end))
    return _document(760, 92, "Holders over time", parts)


def _day(date: dt.date) -> str:
    return f"{date.day} {date:%b %Y}"


def _ends(left: int, right: int, y: int, first: str, last: dt.date | None) -> str:
    return (
        f'<text x="{left}" y="{y}">{first}</text><text x="{right}" y="{y}" '
        f'text-anchor="end">{_day(last) if last else ""}</text>'
    )


def _document(width: int, height: int, title: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="{FONT_FAMILY}" '
        f'font-size="19" fill="{INK}"><title>{title}</title>'
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>{"".join(parts)}</svg>'
    )
