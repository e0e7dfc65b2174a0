"""Closing a campaign, and starting the next one from it."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from campaign.models import Campaign, Master, Membership, Part, Player, Version
from encounters.ledger import challenges, decrees, derive, land, nights, state
from encounters.ledger.book import Book, commit
from encounters.ledger.cast import Cast, Lookup
from encounters.models import LogLine
from encounters.rules.control import victor
from encounters.rules.deal import manner_for
from encounters.rules.values import Board, Holding
from territories.maps import store
from territories.models import District, KitEntry, Territory

Row = TypeVar("Row", bound=Part)


def set_closed(book: Book, closed: bool) -> None:
    campaign = book.campaign
    if closed != bool(campaign.closed_on):
        campaign.closed_on = campaign.today() if closed else None
        campaign.save(update_fields=["closed_on"])
        book.log(LogLine.Action.DECREED, "Closed the campaign" if closed else "Reopened the campaign")


def start_next(old: Campaign, new: Campaign, author: object, carry_over: bool) -> None:
    """Fills an empty campaign with the old one's people, land, map and house rules, and none of its games.

    With `carry_over` the Masters keep the land that they ended with. Without it, the land is dealt as
    its house rules would have it.
    """
    old_cast = Cast(old)
    final_board, final_rules = state.board_before(old_cast, None), state.rules_before(old, None)
    with commit(new, author) as book:
        districts = _copy_all(old.districts.all(), new)
        kit = _copy_all(old.kit_entries.all(), new)
        players = _copy_all(old.players.order_by("number"), new, numbered_as=Player.page)
        masters = _copy_masters(old, new, players)
        _copy_members(old, new, players)
        if masters and not carry_over:
            holders, manner = [master.pk for master in masters.values()], manner_for(final_rules)
            opening = land.dealt(final_board.holdings, holders, manner=manner, neighbours=old_cast.neighbours)
        else:
            opening = _carried_over(final_board, masters)
        territories = [
            (_territory_copy(old_cast.territories[number], new, districts, kit), holding)
            for number, holding in sorted(opening.items())
        ]
        land.add_unmapped(book, territories, on=None)
        store.copy(old, new)
        _copy_rulings(old, book, masters)
        decrees.set_starting_rules(book, final_rules, f"As in {old}")
        # A season that is still being played keeps what it has arranged.
        if old.closed_on or victor(final_board, final_rules) is not None:
            nights.copy_coming(old, new, masters, players)
            challenges.copy_open(old, new, masters, players)


def _copy_masters(old: Campaign, new: Campaign, players: Lookup[Player]) -> Lookup[Master]:
    """Copies the factions, and the Masters who have not retired. Returns the new Masters by the old ones' keys."""
    factions = _copy_all(old.factions.all(), new)
    playing = old.masters.filter(retired_on=None).order_by("number")
    copies = {
        master.pk: _unsaved_copy(
            master,
            new,
            faction=factions.get(master.faction_id),
            played_by=players.get(master.played_by_id),
            crew_of=None,
        )
        for master in playing
    }
    masters = _save_all(copies, new, numbered_as=Master.page)
    # Linked afterwards, since a crew may be older than its first. One whose first has retired stands alone.
    for master in playing:
        masters[master.pk].crew_of = masters.get(master.crew_of_id)
    Master.objects.bulk_update([copy for copy in masters.values() if copy.crew_of], ["crew_of"])
    return masters


def _copy_members(old: Campaign, new: Campaign, players: Lookup[Player]) -> None:
    """Someone who is already a member of the new campaign, such as its founder, keeps their role there."""
    members = [
        Membership(
            campaign=new, user_id=member.user_id, role=member.role, player=players.get(member.player_id)
        )
        for member in old.memberships.all()
    ]
    Membership.objects.bulk_create(
        members, update_conflicts=True, update_fields=["player"], unique_fields=["campaign", "user"]
    )


def _carried_over(final_board: Board, masters: Lookup[Master]) -> dict[int, Holding]:
    opening = {}
    for number, (holder, salted) in final_board.holdings.items():
        # A retired Master has no copy, so their land starts unclaimed.
        master = masters.get(holder)
        opening[number] = Holding(master.pk if master else None, salted)
    return opening


def _territory_copy(
    territory: Territory, new: Campaign, districts: Lookup[District], kit: Lookup[KitEntry]
) -> Territory:
    district, grants = districts.get(territory.district_id), kit.get(territory.grants_id)
    return _unsaved_copy(territory, new, district=district, grants=grants)


def _copy_rulings(old: Campaign, book: Book, masters: Lookup[Master]) -> None:
    territories = Lookup(
        {pk: book.cast.territories.get(number) for pk, number in old.territories.values_list("pk", "number")}
    )
    for batch in derive.batches(old.rulings.iterator()):
        copies = {
            ruling.pk: _unsaved_copy(
                ruling,
                book.campaign,
                master=masters.get(ruling.master_id),
                territory=territories.get(ruling.territory_id),
                entry=None,
            )
            for ruling in batch
        }
        _save_all(copies, book.campaign, numbered_as="ruling")


def _copy_all(rows: Iterable[Row], campaign: Campaign, numbered_as: str = "") -> Lookup[Row]:
    """Saves a copy of each row, and returns the copies by the originals' primary keys."""
    return _save_all({row.pk: _unsaved_copy(row, campaign) for row in rows}, campaign, numbered_as)


def _save_all(copies: Mapping[int, Row], campaign: Campaign, numbered_as: str = "") -> Lookup[Row]:
    """Saves new rows of one model together. With `numbered_as`, they take the campaign's next numbers of that kind."""
    rows = list(copies.values())
    if rows:
        if numbered_as:
            for row, number in zip(
                rows, Version.take_numbers(campaign.pk, numbered_as, len(rows)), strict=True
            ):
                row.number = number  # type: ignore[attr-defined]
        for row in rows:
            row.prepare()
        type(rows[0])._default_manager.bulk_create(rows)
    return Lookup(copies)


def _unsaved_copy(row: Row, campaign: Campaign, **changes: object) -> Row:
    """A row like this one in another campaign, but for the fields in `changes`."""
    replaced = {"id", "campaign", *changes}
    fields = [field for field in row._meta.concrete_fields if field.name not in replaced]
    kept = {field.attname: getattr(row, field.attname) for field in fields}
    return type(row)(campaign=campaign, **kept, **changes)
