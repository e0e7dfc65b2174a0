"""Each stated limit: a tenth of it, all of it, and just past it. `python -m benchmarks limits` runs this.

Every try is a command in its own process, with its memory and time capped.
"""

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from django.conf import settings

from benchmarks.figures import Figure
from benchmarks.memory import Run, run
from benchmarks.rig import campaign_of
from campaign import limits
from campaign.models import Campaign

slugs = (f"limit-{n}" for n in count())
OPTIONS = {"import_map": ["--create"], "import_results": ["--allow-repeats", "--day-first"]}


class Limit(NamedTuple):
    """A limit, the command that meets it, and a function that makes a file of any size for it."""

    what: str
    size: int
    command: str
    content: Callable[[int], str | bytes]
    # The words with which a refusal names it.
    named: str


def svg(body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg"><path id="A" d="M0 0h9v9z"/>{body}</svg>'


def ring(points: int) -> list[list[int]]:
    return [[n, n % 2] for n in range(points - 2)] + [[points, -points], [0, -points]]


def padded_workbook(size: int) -> bytes:
    from campaign.tabular.write import as_xlsx

    file = io.BytesIO(as_xlsx([["name"], ["Ramos"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(size - sum(member.file_size for member in archive.infolist())))
    return file.getvalue()


def polygon(points: int) -> str:
    return svg(f'<polygon id="B" points="{" ".join(f"{x},{y}" for x, y in ring(points - 3))}"/>')


LIMITS = (
    Limit(
        "A file's bytes",
        limits.FILE_BYTES,
        "import_rulings",
        lambda n: ("Q. a\nA. b\n" + ("Q. a\nA. " + "b " * 495 + "\n") * (n // 999 - 1)).ljust(n),
        "20 MB",
    ),
    Limit("Unzipped bytes", limits.UNZIPPED_BYTES, "import_masters", padded_workbook, "200 MB"),
    Limit(
        "Lines of chat",
        limits.ROWS,
        "import_results",
        lambda n: "{line}\n" + ("[01/03/2021, 21:14:03] Jon: see you there\n") * (n - 1),
        "100,000",
    ),
    Limit(
        "Rows of results",
        limits.ROWS,
        "import_results",
        lambda n: "master_a,player_a,stake_a,master_b,player_b,stake_b,score,ss\n" + "{row}\n" * n,
        "100,000",
    ),
    Limit(
        "Territories",
        limits.TERRITORIES,
        "import_territories",
        lambda n: "number,name\n" + "".join(f"{k},P{k}\n" for k in range(n)),
        "2,000",
    ),
    Limit(
        "Masters",
        limits.MASTERS,
        "import_masters",
        lambda n: "name\n" + "".join(f"M{k}\n" for k in range(n)),
        "500",
    ),
    Limit(
        "A map's nesting", limits.MAP_DEPTH, "import_map", lambda n: svg("<g>" * n + "</g>" * n), "100 levels"
    ),
    Limit(
        "A map's elements",
        limits.MAP_ELEMENTS,
        "import_map",
        lambda n: svg(
            "".join(
                (f'<rect x="{k % 300 + 20}" y="{k // 300}" width=".01" height=".01"/>') for k in range(n - 2)
            )
        ),
        "50,000",
    ),
    Limit("An SVG's points", limits.MAP_POINTS, "import_map", polygon, "1,000,000"),
    Limit(
        "A GeoJSON's points",
        limits.MAP_POINTS,
        "import_map",
        lambda n: json.dumps({"type": "Polygon", "coordinates": [ring(n)]}),
        "1,000,000",
    ),
)


def with_a_draw(content: str, campaign: Campaign) -> str:
    """Fills in `{line}` and `{row}` with a draw that two of the campaign's Masters could play."""
    stakes = dict(campaign.holdings.values_list("holder__name", "territory__number"))
    a, b = list(stakes)[:2]
    line = f"2021-01-01 {a} (A, #{stakes[a]}) 1-1 {b} (B, #{stakes[b]}), 5ss"
    row = f"{a},A,{stakes[a]},{b},B,{stakes[b]},1-1,5"
    return content.replace("{line}", line).replace("{row}", row)


def attempt(limit: Limit, size: int) -> Run:
    """Gives a new campaign a file of that size."""
    content = limit.content(size)
    if limit.command == "import_results" and isinstance(content, str):
        campaign = campaign_of(0, next(slugs))
        content = with_a_draw(content, campaign)
    else:
        campaign = Campaign.objects.create(slug=next(slugs), name="Limit")
    path = settings.DATA_FOLDER / "file"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return run(limit.command, campaign.slug, path, *OPTIONS.get(limit.command, ()))


def measure() -> Iterator[Figure]:
    peak = 0.0
    for limit in LIMITS:
        small, full, over = (attempt(limit, size) for size in (limit.size // 10, limit.size, limit.size + 1))
        if small.refused or full.refused or not over.refused or limit.named not in over.output:
            raise RuntimeError(f"{limit.what}: {full.output[-300:]} / {over.output[-300:]}")
        peak = max(peak, full.peak_megabytes, over.peak_megabytes)
        yield Figure(f"{limit.what}, at the limit", full.seconds / small.seconds, 12, "× a tenth")
        yield Figure(f"{limit.what}, refusing one more", over.seconds / full.seconds, 1, "× at the limit")
    yield Figure("The most memory for any of them", peak, 1000, "MB")
