"""Closing a campaign, and starting the next one from it."""

from typing import Any

from campaign.models import Campaign
from encounters.ledger import decrees, land, state
from encounters.ledger.book import Book, commit
from encounters.ledger.cast import Cast
from encounters.models import LogLine
from encounters.rules.values import Holding
from territories.maps import store
from territories.models import Territory


def set_closed(book: Book, closed: bool) -> None:
    campaign = book.campaign
    if closed != bool(campaign.closed_on):
        campaign.closed_on = campaign.today() if closed else None
        campaign.save(update_fields=["closed_on"])
        book.log(LogLine.Action.DECREED, "Closed the campaign" if closed else "Reopened the campaign")


def start_next(old: Campaign, new: Campaign, author: object, carry_over: bool) -> None:
    """Fills an empty campaign with the old one's people, land, map and house rules, and none of its games."""
    cast = Cast(old)
    board = state.board_before(cast, None)
    with commit(new, author) as book:
        factions: dict[Any, Any] = {row.pk: _copied(row, new) for row in old.factions.all()}
        districts: dict[Any, Any] = {row.pk: _copied(row, new) for row in old.districts.all()}
        kit: dict[Any, Any] = {row.pk: _copied(row, new) for row in old.kit_entries.all()}
        masters: dict[Any, int] = {
            row.pk: _copied(row, new, number=0, faction=factions.get(row.faction_id)).pk
            for row in old.masters.filter(retired_on=None).order_by("number")
        }
        players: dict[Any, Any] = {
            row.pk: _copied(row, new, number=0) for row in old.players.order_by("number")
        }
        for member in old.memberships.all():
            tied = {"player": players.get(member.player_id)}
            new.memberships.update_or_create(
                user=member.user, defaults=tied, create_defaults=tied | {"role": member.role}
            )
        holdings = {n: Holding(masters.get(holder), salted) for n, (holder, salted) in board.holdings.items()}
        if masters and not carry_over:
            holdings = land.dealt(holdings, masters.values())
        copies: list[tuple[Territory, Holding]] = []
        for number, holding in sorted(holdings.items()):
            territory = cast.territories[number]
            copies.append(
                (
                    _copy(
                        territory,
                        new,
                        district=districts.get(territory.district_id),
                        grants=kit.get(territory.grants_id),
                    ),
                    holding,
                )
            )
        land.add(book, copies, on=None)
        store.copy(old, new)
        for ruling in old.rulings.all():
            place = ruling.territory and book.cast.territories.get(ruling.territory.number)
            _copied(
                ruling,
                new,
                number=0,
                master=book.cast.masters.get(masters.get(ruling.master_id)),
                territory=place,
                entry=None,
            )
        decrees.set_starting_rules(book, state.rules_before(old, None), f"As in {old}")


def _copy(row: Any, campaign: Campaign, **changes: Any) -> Any:
    fields = [field for field in row._meta.concrete_fields if field.name not in ("id", "campaign", *changes)]
    return type(row)(campaign=campaign, **{f.attname: getattr(row, f.attname) for f in fields}, **changes)


def _copied(row: Any, campaign: Campaign, **changes: Any) -> Any:
    copy = _copy(row, campaign, **changes)
    copy.save()
    return copy
