"""Adding a player to a campaign that is under way: their name, their Master and a foothold, as one change."""

import datetime as dt
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from campaign import names
from campaign.models import Master, Player
from campaign.refusal import Refusal
from campaign.roster import built_in_master, faction_named, player_called
from campaign.services.perform import Writer
from campaign.services.rows import Edit, edited, load
from campaign.text import clean_name
from encounters.ledger import decrees
from encounters.ledger.book import Book
from encounters.ledger.line_up import player_of_each_master
from encounters.models import LogLine
from encounters.presenters.consequences import Snapshot
from encounters.rules.values import Act, Decree
from encounters.services.ledger_change import NO_TERMS, LedgerOutcome, Terms, conclude, logged, open_book


class IfTaken(StrEnum):
    """What to do about a Master who is already someone else's."""

    SEPARATE = "separate"
    SHARE = "share"
    TAKE_OVER = "take-over"


class KnownMaster(NamedTuple):
    """One of the campaign's Masters. `if_taken` is needed only if they are someone else's."""

    pk: int
    if_taken: IfTaken | None = None
    # For a separate crew. Empty gives a name such as "Seamus II".
    crew_name: str = ""


class Foothold(NamedTuple):
    """A territory, by its number, to be granted by decree."""

    territory: int
    date: dt.date
    reason: str


class _Seated(NamedTuple):
    master: Master
    # What was done, in a sentence with no full stop.
    summary: str
    warning: str = ""


def add_player(
    writer: Writer,
    name: str,
    master: KnownMaster | str,
    foothold: Foothold | None = None,
    terms: Terms = NO_TERMS,
) -> LedgerOutcome:
    """`master` is one of the campaign's, or the name of a new one. A known player is given that Master too."""
    with open_book(writer) as book:
        book.require_open()
        known = book.cast.player_named(name)
        if not (player := known or player_called(writer.campaign, name)):
            raise Refusal("unreadable", "Give the player's name.", "name")
        if isinstance(master, str):
            seated = _with_new_master(writer, book, player, master)
        else:
            seated = _with_known_master(writer, book, player, master)
        book.log(LogLine.Action.SET_UP, seated.summary)
        book.cast.forget()
        if foothold:
            before = Snapshot.of(book.cast)
            grant = Decree(Act.GRANT, foothold.territory, seated.master.pk)
            (entry,) = decrees.issue(book, foothold.date, [grant], foothold.reason)
            outcome = conclude(book, before, terms, entry)
        else:
            outcome = LedgerOutcome(done=logged(book), version=book.version)
    if known:
        outcome.warnings.append(f"{known} is already a player here, so no new player is made.")
    if seated.warning:
        outcome.warnings.append(seated.warning)
    return outcome


def _with_new_master(writer: Writer, book: Book, player: Player, name: str) -> _Seated:
    """One who is in the built-in list comes with their faction, titles and aliases."""
    name = clean_name(name)
    row = built_in_master(name) or {"name": name, "faction": "", "titles": "", "aliases": ""}
    index = book.cast.master_index
    for spelling in (name, row["name"]):
        if twin := index.called(spelling):
            message = f"This campaign already has {book.cast.names[twin]}. Choose them from the list."
            raise Refusal("duplicate", message, "master_name")
    faction = faction_named(writer.campaign, row["faction"])
    values = {
        "name": row["name"],
        "faction_id": faction and faction.pk,
        "titles": "; ".join(names.split(row["titles"])),
        "aliases": "; ".join(names.split(row["aliases"])),
        "played_by_id": player.pk,
    }
    near = names.nearest(row["name"], book.cast.names.values(), closeness=88)
    master = _added(writer, values, "master_name")
    warning = f"{master} is new, but looks like {near}." if near else ""
    return _Seated(master, f"{player} plays {master}, who is new to the campaign", warning)


def _with_known_master(writer: Writer, book: Book, player: Player, choice: KnownMaster) -> _Seated:
    master = load(writer, Master, pk=choice.pk)
    if master.retired_on:
        raise Refusal("master-retired", f"{master} has retired. Bring them back first.", "master")
    if master.played_by_id == player.pk:
        raise Refusal("duplicate", f"{player} already plays {master}.", "master")
    other = book.cast.players.get(player_of_each_master(book.cast).get(master.pk))
    if other is None or other == player or choice.if_taken == IfTaken.TAKE_OVER:
        master.played_by = player
        master.save()
        is_handed_over = other not in (None, player)
        return _Seated(
            master,
            f"{player} takes over {master} from {other}" if is_handed_over else f"{player} plays {master}",
        )
    if choice.if_taken == IfTaken.SHARE:
        return _Seated(master, f"{player} shares {master} with {other}")
    if choice.if_taken == IfTaken.SEPARATE:
        return _with_separate_crew(writer, book, player, master.crew_of or master, choice.crew_name)
    raise Refusal("unreadable", f"{other} plays {master}. Say what {player} is to do.", "if_taken")


def _with_separate_crew(writer: Writer, book: Book, player: Player, first: Master, name: str) -> _Seated:
    for crew in (first, *first.crews.all()):
        if crew.played_by_id == player.pk and not crew.retired_on:
            raise Refusal("duplicate", f"{player} already plays {crew}.", "master")
    values = {
        "name": clean_name(name) or book.cast.master_index.name_for_a_crew(first.pk),
        "faction_id": first.faction_id,
        "titles": first.titles,
        "played_by_id": player.pk,
        "crew_of_id": first.pk,
    }
    crew = _added(writer, values, "crew_name")
    return _Seated(crew, f"{player} plays {crew}, a separate crew of {first}")


def _added(writer: Writer, values: Mapping[str, object], name_field: str) -> Master:
    """`name_field` is blamed for a name that will not do, since "name" is the player's."""
    try:
        master = edited(writer, Master, Edit(values))
    except Refusal as refusal:
        refusal.field = name_field if refusal.field == "name" else "master"
        raise
    master.save()
    return master
