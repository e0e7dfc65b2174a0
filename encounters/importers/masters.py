"""Importing Masters."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from campaign import limits, names
from campaign.colours import read_colour
from campaign.models import Campaign, Master
from campaign.refusal import Refusal, counted, listed, quoted
from campaign.roster import built_in, faction_named
from campaign.tabular.layout import Column, Layout
from campaign.tabular.row import Row
from campaign.text import clean_text
from encounters.importers.headings import filled_cells, marked_heading, only_text
from encounters.importers.long_rows import cut_to_width
from encounters.importers.master_links import Crews, Players, name_in
from encounters.importers.preview import Mends, Preview, PreviewRow, Status, layout_notes
from encounters.ledger.book import Book

COLUMNS = (
    Column("name", "master,master name,leader,masters,names", required=True, surer="master,masters,leader"),
    Column("faction", "factions,faction name,allegiance"),
    Column("aliases", "alias,nicknames,nickname,aka,also known as,other names"),
    Column("titles", "title"),
    Column("colour", "color"),
    Column("played_by", "usual player,player,players", label="usual player"),
    Column("crew_of", "separate crew of", label="separate crew of"),
)


class _Listed(NamedTuple):
    """A Master as the file gives them, filled in but not saved."""

    entry: PreviewRow
    master: Master
    # Their fields before the import. None if they are new.
    old: dict[str, str] | None
    # The names of their usual player, and of the Master whose separate crew they are. Either may be empty.
    player: str
    first: str


def import_masters(book: Book, layout: Layout) -> list[str]:
    """As `store_masters`, for a file that nobody reviews. Returns what to tell the organiser."""
    return store_masters(book, layout).sentences()


def store_masters(book: Book, layout: Layout, mends: Mends | None = None) -> Preview:
    """Adds Masters, or updates them by name. A missing column or a blank cell leaves a field as it is."""
    return store_read_masters(book, read_file(book.campaign, layout, mends))


def read_file(campaign: Campaign, layout: Layout, mends: Mends | None) -> Preview:
    """The file's rows, each with the faction of its heading. It writes nothing."""
    layout.require()
    layout, long_rows = cut_to_width(layout)
    preview = Preview(layout.source, COLUMNS, layout.rows(), mends)
    preview.refuse_long_rows(long_rows)
    preview.note(*layout_notes(layout))
    _apply_headings(preview, faction_keys(campaign) - set(campaign.masters.values_list("key", flat=True)))
    return preview


def store_read_masters(book: Book, preview: Preview) -> Preview:
    """Stores the rows that `read_file` gave, and fills in their preview."""
    campaign = book.campaign
    existing = {
        master.key: master for master in campaign.masters.select_related("faction", "played_by", "crew_of")
    }
    old_factions = list(campaign.factions.values_list("pk", flat=True))
    read = _read_masters(campaign, preview, existing)
    masters = existing | {names.key(each.master.name): each.master for each in read}
    crews = Crews(masters, ((each.master, each.first) for each in read))
    read = [each for each in read if _is_linked_well(each, crews)]
    preview.check("Masters")

    new = [each.master for each in read if each.old is None]
    if new:
        book.require_open()
    players = Players(campaign, preview)
    _save(read, players, crews)
    book.cast.forget()

    preview.done.append(preview.summary(counted(len(new), "Master")))
    if factions := [faction.name for faction in campaign.factions.exclude(pk__in=old_factions)]:
        preview.tell(f"New {'faction' if len(factions) == 1 else 'factions'}: {listed(factions)}.")
    if players.new:
        preview.tell(f"New {'player' if len(players.new) == 1 else 'players'}: {listed(players.new)}.")
    preview.note(*_lookalike_warnings((master for master in new if not master.crew_of), existing.values()))
    return preview


def _is_linked_well(each: _Listed, crews: Crews) -> bool:
    """Gives the row a problem if not."""
    try:
        if each.first:
            crews.check(each.master, each.first)
    except Refusal as refusal:
        each.entry.refuse(refusal)
    return each.entry.status != Status.PROBLEM


def _save(read: list[_Listed], players: Players, crews: Crews) -> None:
    for each in read:
        each.master.played_by = players.called(each.player)
        if _fields(each.master) != each.old:
            each.master.save()
    # Linked once all are saved, since a crew may be listed before its first.
    for each in read:
        if each.master.crew_of != (first := crews.first_called(each.first)):
            each.master.crew_of = first
            each.master.save()
        each.entry.show(each.old, _fields(each.master))


def faction_keys(campaign: Campaign) -> set[str]:
    """The key of each name for a faction, be it built in or the campaign's own."""
    usual = (name for row in built_in("factions") for name in (row["name"], *names.split(row["aliases"])))
    return {*map(names.key, usual), *campaign.factions.values_list("key", flat=True)}


def _apply_headings(preview: Preview, factions: set[str]) -> None:
    """A row that holds only a faction's name gives that faction to the Masters under it."""
    faction = ""
    for entry in preview.rows:
        cells = filled_cells(entry.row)
        text = only_text(entry.row) if cells.keys() & {"name", "faction"} and not entry.problem else ""
        heading = marked_heading(text)
        is_faction = names.key(heading or text) in factions
        # A faction's cell by itself is more likely a Master whose name was forgotten.
        if not (heading or (is_faction and "name" in cells)):
            if faction and "faction" not in cells:
                entry.fill("faction", faction)
        elif entry.status == Status.LEFT_OUT:
            faction = ""
        elif is_faction:
            faction = heading or text
            entry.pass_over(f"{quoted(faction)} is a heading, and gives the faction of the Masters under it.")
        else:
            faction = ""
            entry.pass_over(f"{quoted(heading)} is a heading.")


def _read_masters(campaign: Campaign, preview: Preview, existing: Mapping[str, Master]) -> list[_Listed]:
    read: list[_Listed] = []
    row_numbers: dict[str, int] = {}
    for entry in preview.having(Status.UNREAD):
        try:
            name = entry.row.name("name", required=True)
            key = names.key(name)
            if key in row_numbers:
                raise Refusal("duplicate", f"{name} is on row {row_numbers[key]} too. Keep one.", "name")
            row_numbers[key] = entry.row.number
            master = existing.get(key) or Master(campaign=campaign, name=name)
            old = _fields(master) if master.pk else None
            _fill(master, entry.row, preview)
            player, first = (
                name_in(entry.row, column, _fields(master)[column], preview)
                for column in ("played_by", "crew_of")
            )
            read.append(_Listed(entry, master, old, player, first))
        except Refusal as refusal:
            entry.refuse(refusal)
        if len(existing.keys() | row_numbers.keys()) > limits.MASTERS:
            raise preview.source.refusal(f"a campaign can have at most {limits.MASTERS} Masters.", "limit")
    return read


def _fields(master: Master) -> dict[str, str]:
    return {
        "name": master.name,
        "faction": master.faction.name if master.faction else "",
        "aliases": master.aliases,
        "titles": master.titles,
        "colour": master.colour,
        "played_by": master.played_by.name if master.played_by else "",
        "crew_of": master.crew_of.name if master.crew_of else "",
    }


def _fill(master: Master, row: Row, preview: Preview) -> None:
    if row.has("aliases"):
        master.aliases = preview.updated(master.aliases, _names_in(row, "aliases", preview))
    if row.has("titles"):
        master.titles = preview.updated(master.titles, _names_in(row, "titles", preview))
    with row.reading("colour") as cell:
        # A Master without a colour is given the next in the palette when saved.
        colour = preview.updated(master.colour, cell) if row.has("colour") else master.colour
        master.colour = colour and read_colour(colour)
    if row.has("faction"):
        faction = preview.updated(_fields(master)["faction"], row.name("faction"))
        master.faction = faction_named(master.campaign, faction)


def _names_in(row: Row, column: str, preview: Preview) -> str:
    """A cell's names, which are parted by semicolons or line breaks, in the form in which they are stored."""
    found = names.split(row.prose(column).replace("\n", ";"))
    if len(found) == 1 and "," in found[0]:
        preview.note(f"Read {quoted(found[0])} as one name. Separate {column} with ; if there are several.")
    with row.reading(column):
        return clean_text("; ".join(found))


def _lookalike_warnings(new: Iterable[Master], existing: Iterable[Master]) -> Iterator[str]:
    """A warning for each new Master whose name may be a misspelling of an existing one's."""
    spellings = {name: master for master in existing for name in (master.name, *names.split(master.aliases))}
    for master in new:
        if near := names.nearest(master.name, spellings, closeness=88):
            yield f"Warning: {master.name} is new, but looks like {spellings[near]}."
