"""The log as news, for the feed and for Discord."""

from collections.abc import Sequence
from typing import NamedTuple

from encounters.ledger.cast import Cast
from encounters.models import Entry, LogLine
from encounters.presenters.receipts import receipts


class Story(NamedTuple):
    line: LogLine
    title: str
    text: str
    entry: Entry | None


def stories(cast: Cast, lines: Sequence[LogLine]) -> list[Story]:
    entries = cast.campaign.entries.filter(
        number__in=[line.number for line in lines if line.number], kind__in=Entry.Kind.values
    )
    told = {(each.entry.kind, each.entry.number): each for each in receipts(cast, entries)}
    found = []
    for line in lines:
        receipt = told.get((line.kind, line.number or 0))
        is_result = receipt and line.action == LogLine.Action.RECORDED
        title = f"Game {line.number}: {receipt.headline}" if receipt and is_result else line.summary
        parts = [*receipt.outcomes, *receipt.notes] if receipt else []
        parts = parts if is_result or not receipt else [receipt.headline, *parts]
        text = " ".join(
            [*map(str, parts), *([f"Why: {line.reason}"] if line.reason and not is_result else [])]
        )
        found.append(Story(line, title, text, receipt.entry if receipt else None))
    return found
