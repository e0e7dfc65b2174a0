"""Importing Masters."""

from campaign import limits, names
from campaign.colours import read_colour
from campaign.models import Master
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
    """Adds Masters, or updates them by name. A column that the file lacks is left as it is."""
    layout.require()
    known = {master.key: master for master in book.cast.masters.values()}
    before = list(known.values())
    seen: dict[str, Row] = {}
    problems: list[FileProblem] = []
    for row in layout.rows():
        try:
            name = row.name("name", required=True)
            key = names.key(name)
            if key in seen:
                raise Refusal("duplicate", f"{name} is on row {seen[key].number} too. Keep one.", "name")
            seen[key] = row
            known[key] = _filled(known.get(key) or Master(campaign=book.campaign, name=name), row)
        except Refusal as refusal:
            problems.append(row.problem(refusal))
        if len(known.keys() | seen.keys()) > limits.MASTERS:
            raise layout.source.refusal(f"a campaign can have at most {limits.MASTERS} Masters.", "limit")
    if problems:
        raise FileProblems(layout.source, problems)
    if not seen:
        raise layout.source.refusal("it has a header, but no Masters under it.")
    for key in seen:
        known[key].save()
    book.cast.forget()
    new = [known[key].name for key in seen if key not in {master.key for master in before}]
    spellings = {name: master for master in before for name in (master.name, *names.split(master.aliases))}
    alike = [
        (name, spellings[near]) for name in new if (near := names.nearest(name, spellings, closeness=88))
    ]
    return [
        f"Added {counted(len(new), 'Master')}, and updated {len(seen) - len(new)}.",
        *(f"Warning: {name} is new, but looks like {master}." for name, master in alike),
        *layout.notes(),
    ]


def _filled(master: Master, row: Row) -> Master:
    if row.has("faction"):
        master.faction = faction_named(master.campaign, row.name("faction"))
    for column in ("aliases", "titles"):
        if row.has(column):
            setattr(master, column, "; ".join(names.split(row.prose(column))))
    with row.reading("colour") as colour:
        master.colour = read_colour(colour) if colour else master.colour
    return master
