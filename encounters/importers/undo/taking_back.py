"""Reversing a traced import. What has since been changed, or built on, stays, and the organiser is told why."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Model, Q

from campaign.models import Master
from campaign.refusal import Refusal, counted, listed
from campaign.roster import faction_named
from campaign.services.rows import Edit, apply
from encounters.importers.undo import tracing
from encounters.importers.undo.trace import MapChange, RowChange, Trace, Values
from encounters.ledger import land, unopening
from encounters.ledger.book import Book
from encounters.ledger.deletion import is_part_of_history
from encounters.models import Entry, ImportTrace, Opening
from encounters.rules.values import Holding
from territories.maps import store
from territories.models import District, Picture, Shape, Territory


class _Reversible(NamedTuple):
    number: int
    # The old values of those columns that nobody has changed since the import.
    old: Values
    # Whether that is every column that the import changed.
    is_whole: bool


@dataclass
class TakingBack:
    book: Book
    stored: ImportTrace
    # Sentences about what is undone, and about what stays.
    undone: list[str] = field(default_factory=list)
    stays: list[str] = field(default_factory=list)

    def run(self) -> None:
        campaign, trace = self.book.campaign, Trace.model_validate(self.stored.changes)
        # Judged first, since deleting a territory from a generated map may change the others.
        map_is_as_left = trace.map and trace.map.after == tracing.digest_of(
            tracing.shapes_of(campaign), trace.map.before
        )
        self._put_back_openings(trace.openings)
        self._put_back(trace.territories, tracing.territories_of(campaign), campaign.territories.get)
        self._put_back(trace.masters, tracing.masters_of(campaign), campaign.masters.get)
        self._put_back(trace.rulings, tracing.rulings_of(campaign), campaign.rulings.get)
        self._delete_rulings(trace.rulings)
        self._delete_territories(trace)
        self._delete_masters(trace.masters)
        campaign.factions.filter(name__in=trace.factions, masters=None).delete()
        campaign.districts.filter(name__in=trace.districts, territories=None).delete()
        self.book.cast.forget()
        if trace.map and map_is_as_left:
            self._put_back_map(trace.map)
        elif trace.map:
            self.stays.append("The map has been changed since, and stays as it is.")
        if trace.map or trace.territories:
            store.refresh(campaign)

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

    def _put_back(self, changes: list[RowChange], now: tracing.Numbered, get: Callable[..., Model]) -> None:
        put_back, edited = [], []
        for number, old, is_whole in self._still_as_imported(changes, now):
            row = get(number=number)
            if old:
                apply(Edit(self._as_columns(old)), row)
                row.save()
                put_back.append(str(row))
            if not is_whole:
                edited.append(str(row))
        if put_back:
            self.undone.append(f"Back as before: {listed(put_back)}.")
        if edited:
            self.stays.append(f"Later edits stay in {listed(edited)}.")

    def _as_columns(self, values: Values) -> Mapping[str, object]:
        campaign, columns = self.book.campaign, dict[str, object](values)
        if "faction__name" in columns:
            faction = faction_named(campaign, str(columns.pop("faction__name") or ""))
            columns["faction_id"] = faction.pk if faction else None
        if "district__name" in columns:
            district = District.named(campaign, str(columns.pop("district__name") or ""))
            columns["district_id"] = district.pk if district else None
        return columns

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
        now = tracing.rulings_of(self.book.campaign)
        added = [change for change in changes if change.before is None and change.number in now]
        untouched = [change.number for change in added if now[change.number] == change.after]
        for ruling in self.book.campaign.rulings.filter(number__in=untouched):
            ruling.delete()
        if untouched:
            self.undone.append(f"Deleted {counted(len(untouched), 'ruling')}.")
        if edited := len(added) - len(untouched):
            self.stays.append(f"What has been edited since stays: {counted(edited, 'ruling')}.")

    def _delete_territories(self, trace: Trace) -> None:
        cast, going = self.book.cast, []
        cast.forget()
        own_decrees = Q(kind=Entry.Kind.DECREE, act=Entry.Act.OPEN, number__in=trace.decrees)
        for change in trace.territories:
            if change.before is not None or not (territory := cast.territories.get(change.number)):
                continue
            if territory.name != change.after.get("name"):
                self.stays.append(f"{territory} stays: it has been renamed since.")
            elif why := self._what_depends_on(territory, leaving_out=own_decrees):
                self.stays.append(f"{territory} stays: {why}.")
            else:
                going.append(territory)
        kept = unopening.take_back(self.book, going, trace.decrees)
        self.stays += [f"{territory} stays: an earlier revision of a game names it." for territory in kept]
        if deleted := [str(territory) for territory in going if territory not in kept]:
            self.undone.append(f"Deleted {listed(deleted)}.")

    def _delete_masters(self, changes: list[RowChange]) -> None:
        added = [change.number for change in changes if change.before is None]
        deleted = []
        for master in self.book.campaign.masters.filter(number__in=added):
            if why := self._what_depends_on(master):
                self.stays.append(f"{master} stays: {why}.")
            elif Opening.objects.filter(holder=master).exists():
                self.stays.append(f"{master} stays: they hold land in the opening position.")
            elif is_part_of_history(master):
                self.stays.append(f"{master} stays: an earlier revision of a game names them.")
            else:
                deleted.append(str(master))
                master.delete()
        if deleted:
            self.undone.append(f"Deleted {listed(deleted)}.")

    def _what_depends_on(self, subject: Master | Territory, leaving_out: Q | None = None) -> str:
        """The games and decrees that name it, void ones too, in words. Empty if there are none."""
        campaign = self.book.campaign
        entries = (
            campaign.entries.involving(subject)
            .exclude(leaving_out or Q(pk=None))
            .only("kind", "number", "campaign")
        )
        names = [str(entry) for entry in entries]
        columns = ("a_master", "b_master") if isinstance(subject, Master) else ("a_stake", "b_stake")
        if any(campaign.waiting.filter(**{column: subject}).exists() for column in columns):
            names.append("a waiting game")
        verb = "depends" if len(names) == 1 else "depend"
        return f"{listed(names)} {verb} on {'them' if isinstance(subject, Master) else 'it'}" if names else ""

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
        store.replace(campaign, change.source, rows)
        self.undone.append("The map is as it was.")


def take_back(book: Book, stored: ImportTrace) -> TakingBack:
    """Refuses if nothing at all can be undone, so that it can be tried again once that has changed."""
    book.require_open()
    taking_back = TakingBack(book, stored)
    taking_back.run()
    if not taking_back.undone:
        why = " ".join(taking_back.stays[:12]) or "What it added has been deleted since."
        raise Refusal("has-history", f"Nothing of this import can be undone. {why}")
    return taking_back
