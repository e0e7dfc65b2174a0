"""Carrying club nights along when people retire, merge or are deleted, and into the next season."""

from collections.abc import Collection, Container, Mapping, Sequence

from django.db.models import Q

from campaign.models import Campaign, Master, Player
from encounters.ledger import table_games
from encounters.ledger.cast import Cast
from encounters.ledger.seating import Seating, has_retired_by
from encounters.models import Attendance, NightTable
from encounters.models.nights import Seat


def withdraw_retired(cast: Cast, master: Master) -> None:
    """Takes a Master who has retired out of the nights that they can no longer play in. Played tables stay."""
    retired_on = Master.objects.values_list("retired_on", flat=True).get(pk=master.pk)
    if retired_on is None:
        return
    for night in cast.campaign.nights.filter(date__gte=retired_on, attendance__master=master).distinct():
        if has_retired_by(retired_on, night.date, cast):
            _withdraw(Seating(cast, night), {master.pk})


def withdraw_deleted(cast: Cast, people: Sequence[Master | Player]) -> None:
    """Call before deleting them, so that their opponents are told why they have no table."""
    masters = {person.pk for person in people if isinstance(person, Master)}
    players = {person.pk for person in people if isinstance(person, Player)}
    naming = Q(attendance__master__in=masters) | Q(attendance__player__in=players)
    for night in cast.campaign.nights.filter(naming).distinct():
        _withdraw(Seating(cast, night), masters, players)
    played = NightTable.objects.filter(Q(a_master__in=masters) | Q(b_master__in=masters), entry__isnull=False)
    for table in played.select_related("entry"):
        _seat_as_played(table, masters)


def _seat_as_played(table: NightTable, going: Collection[int]) -> None:
    """Its game was played with other Masters than it names. It takes those, or it would go with the deleted one."""
    a, b = table_games.as_played(table)
    table.a_master_id, table.a_stake_id = a.master_id, a.stake_id
    table.b_master_id, table.b_stake_id = b.master_id, b.stake_id
    table.save()
    for seat in (a, b):
        stale = Attendance.objects.filter(night=table.night_id, player=seat.player_id, master__in=going)
        stale.update(master=seat.master_id)


def _withdraw(seating: Seating, masters: Container[int], players: Container[int] = ()) -> None:
    for attendee in list(seating.attendance):
        if attendee.master_id in masters or attendee.player_id in players:
            seating.leave(attendee)


def merge_players(cast: Cast, player: Player, into: Player) -> None:
    """Gives `into` the other's places. At a night that both were at, they keep one table to play, or none."""
    for night in cast.campaign.nights.filter(attendance__player=player).filter(attendance__player=into):
        seating = Seating(cast, night)
        gone, kept = (
            next(each for each in seating.attendance if each.player_id == who.pk) for who in (player, into)
        )
        _keep_one_table(seating, gone.seat, kept.seat)
        if seating.tables_of(gone.seat):
            kept.sitting_out = ""
            if not seating.table_to_play(kept.seat):
                kept.master_id = gone.master_id
            kept.save()
        gone.delete()
    Attendance.objects.filter(player=player).update(player=into)
    NightTable.objects.filter(a_player=player).update(a_player=into)
    NightTable.objects.filter(b_player=player).update(b_player=into)


def _keep_one_table(seating: Seating, gone: Seat, kept: Seat) -> None:
    table = seating.table_to_play(gone)
    if table and seating.table_to_play(kept):
        seating.clear(table)


def copy_coming(
    old: Campaign, new: Campaign, masters: Mapping[int, Master], players: Mapping[int, Player]
) -> None:
    """Gives the next season the nights that a closed or won one will never play, with their people and no tables.

    `masters` and `players` are the new season's, by the keys of the old one's.
    """
    coming = old.nights.filter(date__gte=old.today()).exclude(tables__entry__isnull=False)
    for night in coming.prefetch_related("attendance"):
        copy = new.nights.create(
            date=night.date, title=night.title, soulstones=night.soulstones, notes=night.notes
        )
        Attendance.objects.bulk_create(
            Attendance(night=copy, master=masters[each.master_id], player=players.get(each.player_id or 0))
            for each in night.attendance.all()
            if each.master_id in masters
        )
