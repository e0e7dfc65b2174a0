"""Importing Masters."""

from collections.abc import Iterable, Iterator, Mapping

from campaign import limits, names
from campaign.colours import read_colour
from campaign.models import Campaign, Master
from campaign.refusal import Refusal, counted
from campaign.roster import faction_named
from campaign.source import FileProblem, FileProblems
from campaign.tabular.layout import Column, Layout
from campaign.tabular.row import Row
from encounters.ledger.book import Book

COLUMNS = (
    Column("name", "master,master name,leader,masters,names", required=True),
    Column("faction", "factions,faction name,allegiance"),
    Column("aliases", "alias,nicknames,nickname,aka,also known as,other names"),
    Column("titles", "title"),
    Column("colour", "color"),
)


def import_masters(book: Book, layout: Layout) -> list[str]:
    """Adds Masters, or updates them by name. A column that the file lacks is left as it is.

    Returns what to tell the organiser.
    """
    layout.require()
    existing = {master.key: master for master in book.cast.masters.values()}
    read = _read_masters(book.campaign, layout, existing)
    new = [master for key, master in read.items() if key not in existing]
    if new:
        book.require_open()
    for master in read.values():
        master.save()
    book.cast.forget()
    return [
        f"Added {counted(len(new), 'Master')}, and updated {len(read) - len(new)}.",
        *_lookalike_warnings(new, existing.values()),
        *layout.notes(),
    ]


def _read_masters(campaign: Campaign, layout: Layout, existing: Mapping[str, Master]) -> dict[str, Master]:
    """The file's Masters by the keys of their names, filled in but not saved."""
    read: dict[str, Master] = {}
    row_numbers: dict[str, int] = {}
    problems: list[FileProblem] = []
    for row in layout.rows():
        try:
            name = row.name("name", required=True)
            key = names.key(name)
            if key in row_numbers:
                raise Refusal("duplicate", f"{name} is on row {row_numbers[key]} too. Keep one.", "name")
            row_numbers[key] = row.number
            read[key] = _filled(existing.get(key) or Master(campaign=campaign, name=name), row)
        except Refusal as refusal:
            problems.append(row.problem(refusal))
        if len(existing.keys() | row_numbers.keys()) > limits.MASTERS:
            raise layout.source.refusal(f"a campaign can have at most {limits.MASTERS} Masters.", "limit")
    if problems:
        raise FileProblems(layout.source, problems)
    if not read:
        raise layout.source.refusal("it has a header, but no Masters under it.")
    return read


def _lookalike_warnings(new: Iterable[Master], existing: Iterable[Master]) -> Iterator[str]:
    """A warning for each new Master whose name may be a misspelling of an existing one's."""
    spellings = {name: master for master in existing for name in (master.name, *names.split(master.aliases))}
    for master in new:
        if near := names.nearest(master.name, spellings, closeness=88):
            yield f"Warning: {master.name} is new, but looks like {spellings[near]}."


def _filled(master: Master, row: Row) -> Master:
    if row.has("faction"):
        master.faction = faction_named(master.campaign, row.name("faction"))
    if row.has("aliases"):
        master.aliases = "; ".join(names.split(row.prose("aliases")))
    if row.has("titles"):
        master.titles = "; ".join(names.split(row.prose("titles")))
    with row.reading("colour") as colour:
        master.colour = read_colour(colour) if colour else master.colour
    return master
