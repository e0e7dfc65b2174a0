"""Reversing a traced import. What has since been changed, or built on, stays, and the organiser is told why."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q, QuerySet

from campaign.deletion import delete_all
from campaign.refusal import Refusal, counted, listed
from encounters.importers.undo import borders, people, tracing
from encounters.importers.undo.dependants import dependants_of_each
from encounters.importers.undo.old_values import OldValues
from encounters.importers.undo.trace import MapChange, RowChange, Trace, Values
from encounters.ledger import land, nights, removal, unopening
from encounters.ledger.book import Book
from encounters.ledger.deletion import named_by_history
from encounters.models import Entry, ImportTrace, Opening
from encounters.rules.values import Holding
from territories.maps import store
from territories.models import Atlas, Picture, Shape


class _Reversible(NamedTuple):
    number: int
    # The old values of those columns that nobody has changed since the import.
    old: Values
    # Whether that is every column that the import changed.
    is_whole: bool


class _Added(NamedTuple):
    """The numbers of the rows that an import added, and that are still there."""

    untouched: set[int]
    edited: set[int]

    @classmethod
    def of(cls, changes: list[RowChange], now: tracing.Numbered) -> "_Added":
        added = {
            change.number: change.after
            for change in changes
            if change.before is None and change.number in now
        }
        # An older release traced fewer columns. Those that it lacked were empty.
        untouched = {
            number for number, values in added.items() if now[number] == dict.fromkeys(now[number]) | values
        }
        return cls(untouched, added.keys() - untouched)


@dataclass
class TakingBack:
    book: Book
    stored: ImportTrace
    # Sentences about what is undone, and about what stays.
    undone: list[str] = field(default_factory=list)
    stays: list[str] = field(default_factory=list)

    def run(self) -> None:
        campaign, trace = self.book.campaign, Trace.read(self.stored.changes)
        # Judged first, since deleting a territory from a generated map may change the others.
        redrawn = self._redrawn_since(trace)
        map_is_as_left = not redrawn and store.source_of(campaign) == trace.source_after
        districts = store.district_names(campaign)
        self._put_back_openings(trace.openings)
        territories = campaign.territories.select_related("district", "grants")
        self._put_back(trace.territories, tracing.territories_of(campaign), territories)
        self._put_back_masters(trace.masters)
        rulings = campaign.rulings.select_related("master", "territory", "entry")
        self._put_back(trace.rulings, tracing.rulings_of(campaign), rulings)
        self._delete_rulings(trace.rulings)
        self._delete_territories(trace, redrawn)
        undone, stays = borders.put_back(campaign, trace)
        self.undone += undone
        self.stays += stays
        self._delete_masters(trace.masters)
        self._delete_players(trace.players)
        campaign.factions.filter(name__in=trace.factions, masters=None).delete()
        campaign.districts.filter(name__in=trace.districts, territories=None, bonus="").delete()
        self.book.cast.forget()
        if trace.map and map_is_as_left:
            self._put_back_map(trace.map)
            return
        if trace.map:
            self.stays.append("The map has been changed since, and stays as it is.")
        if store.district_names(campaign) != districts:
            store.refresh(campaign)

    def _redrawn_since(self, trace: Trace) -> set[int]:
        """The numbers of the territories that no longer have the shape which the import gave them."""
        shapes, territories = tracing.shapes_of(self.book.campaign), self.book.cast.territories
        return {
            number
            for number, as_left in trace.shapes_after.items()
            if number in territories and tracing.digest_of(shapes.get(number)) != as_left
        }

    def _still_as_imported(self, changes: list[RowChange], now: tracing.Numbered) -> Iterator[_Reversible]:
        """For each row that the import changed, and that is still there."""
        for change in changes:
            if change.before is not None and change.number in now:
                row = now[change.number]
                old = {
                    name: value
                    for name, value in change.before.items()
                    if name in row and row[name] == change.after.get(name)
                }
                yield _Reversible(change.number, old, is_whole=len(old) == len(change.before))

    def _put_back(self, changes: list[RowChange], now: tracing.Numbered, rows: QuerySet) -> None:
        reversible = list(self._still_as_imported(changes, now))
        by_number = {row.number: row for row in rows} if reversible else {}
        old_values, put_back, edited = OldValues(self.book.campaign), [], []
        for number, old, is_whole in reversible:
            row = by_number[number]
            if old:
                old_values.put_on(row, old)
                put_back.append(str(row))
            if not is_whole:
                edited.append(str(row))
        old_values.save()
        if put_back:
            self.undone.append(f"Back as before: {listed(put_back)}.")
        if edited:
            self.stays.append(f"Later edits stay in {listed(edited)}.")

    def _put_back_masters(self, changes: list[RowChange]) -> None:
        campaign = self.book.campaign
        now = tracing.masters_of(campaign)
        firsts = {
            number: old["crew_of__number"]
            for number, old, _ in self._still_as_imported(changes, now)
            if "crew_of__number" in old
        }
        self._put_back(changes, now, campaign.masters.all())
        if firsts:
            self.stays += people.put_back_crews(campaign, firsts)

    def _put_back_openings(self, changes: list[RowChange]) -> None:
        now = tracing.openings_of(self.book.campaign)
        masters: dict[object, int] = {master.number: pk for pk, master in self.book.cast.masters.items()}
        holdings, edited = {}, []
        for number, old, is_whole in self._still_as_imported(changes, now):
            values = now[number] | old
            if old:
                holdings[number] = Holding(masters.get(values["holder__number"]), bool(values["salted"]))
            if not is_whole:
                edited.append(f"#{number}")
        if holdings:
            land.set_opening(self.book, holdings, "An import was undone")
            self.undone.append(
                f"The opening position is as before for {listed([f'#{number}' for number in holdings])}."
            )
        if edited:
            self.stays.append(f"Later changes to the opening position stay for {listed(edited)}.")

    def _delete_rulings(self, changes: list[RowChange]) -> None:
        added = _Added.of(changes, tracing.rulings_of(self.book.campaign))
        delete_all(self.book.campaign, list(self.book.campaign.rulings.filter(number__in=added.untouched)))
        if added.untouched:
            self.undone.append(f"Deleted {counted(len(added.untouched), 'ruling')}.")
        self._keep_edited([f"ruling {number}" for number in sorted(added.edited)])

    def _delete_territories(self, trace: Trace, redrawn: set[int]) -> None:
        campaign, cast = self.book.campaign, self.book.cast
        cast.forget()
        added = _Added.of(trace.territories, tracing.territories_of(campaign))
        edited = added.edited | _Added.of(trace.openings, tracing.openings_of(campaign)).edited
        # A generated map redraws itself. On any other, someone chose the new shape.
        if store.source_of(campaign) != Atlas.Source.GENERATED:
            edited |= redrawn
        self._keep_edited(
            [str(cast.territories[number]) for number in sorted(edited & (added.edited | added.untouched))]
        )
        own_decrees, going = Q(act=Entry.Act.OPEN, number__in=trace.decrees), []
        untouched = [cast.territories[number] for number in sorted(added.untouched - edited)]
        dependants = dependants_of_each(untouched, campaign.entries.exclude(own_decrees))
        for territory in untouched:
            if why := dependants.get(territory.pk):
                self.stays.append(f"{territory} stays: {why}.")
            else:
                going.append(territory)
        kept = unopening.delete_with_decrees(self.book, going, trace.decrees)
        self.stays += [f"{territory} stays: an earlier revision of a game names it." for territory in kept]
        if deleted := [str(territory) for territory in going if territory not in kept]:
            self.undone.append(f"Deleted {listed(deleted)}.")

    def _delete_masters(self, changes: list[RowChange]) -> None:
        campaign, going = self.book.campaign, []
        added = _Added.of(changes, tracing.masters_of(campaign))
        self._keep_edited([master.name for master in campaign.masters.filter(number__in=added.edited)])
        untouched = list(campaign.masters.filter(number__in=added.untouched))
        dependants, named = dependants_of_each(untouched, campaign.entries.all()), named_by_history(untouched)
        first_holders = set(Opening.objects.filter(holder__in=untouched).values_list("holder", flat=True))
        for master in untouched:
            if why := dependants.get(master.pk):
                self.stays.append(f"{master} stays: {why}.")
            elif master.pk in first_holders:
                self.stays.append(f"{master} stays: they hold land in the opening position.")
            elif master.pk in named:
                self.stays.append(f"{master} stays: an earlier revision of a game names them.")
            else:
                going.append(master)
        staying_crews = campaign.masters.filter(crew_of__in=going).exclude(pk__in=[each.pk for each in going])
        crews = {crew.crew_of_id: crew for crew in staying_crews}
        for first in (master for master in going if master.pk in crews):
            self.stays.append(f"{first} stays: {crews[first.pk]} is a separate crew of theirs.")
        going = [master for master in going if master.pk not in crews]
        arrangements = removal.arrangements_lost_with(going)
        nights.withdraw_deleted(self.book.cast, going)
        delete_all(campaign, going)
        if going:
            self.undone.append(f"Deleted {listed([str(master) for master in going])}.")
        self.undone += arrangements

    def _delete_players(self, numbers: list[int]) -> None:
        campaign = self.book.campaign
        if unused := people.unused_players(campaign, numbers):
            delete_all(campaign, unused)
            self.undone.append(f"Deleted {counted(len(unused), 'player')}: {listed([*map(str, unused)])}.")
        if kept := [player.name for player in campaign.players.filter(number__in=numbers)]:
            self.stays.append(f"Players who are in use, and so kept: {listed(kept)}.")

    def _keep_edited(self, names: list[str]) -> None:
        if names:
            self.stays.append(f"Edited since, and so kept: {listed(names)}.")

    def _put_back_map(self, change: MapChange) -> None:
        campaign, territories = self.book.campaign, self.book.cast.territories
        is_same_kind = store.source_of(campaign) == change.source
        # A shape that is not in the trace is unchanged, or is a newer territory's, which fits no other kind of map.
        shapes = {**(tracing.shapes_of(campaign) if is_same_kind else {}), **change.before}
        if self.stored.picture is not None and change.size:
            width, height = change.size
            Picture(campaign=campaign, data=self.stored.picture, width=width, height=height).save()
        rows = [
            Shape(territory=territories[number], outline=shape.outline, pin=shape.pin)
            for number, shape in shapes.items()
            if shape and number in territories
        ]
        store.put_back(campaign, change.source, rows)
        self.undone.append("The map is as it was.")


def take_back(book: Book, stored: ImportTrace) -> TakingBack:
    """Refuses if nothing at all can be undone, so that it can be tried again once that has changed."""
    book.require_open()
    taking_back = TakingBack(book, stored)
    taking_back.run()
    if not taking_back.undone:
        why = " ".join(taking_back.stays[:5]) or "What it added has been deleted since."
        message = (
            f"Nothing of this import can be undone. {why} Importing a corrected file updates what it has."
        )
        raise Refusal("has-history", message)
    return taking_back
