"""Reading the decrees of a proclamation, and naming them as one act."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from django.db.models import Max, Min, Q

from campaign.dates import spoken
from campaign.refusal import listed
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.models.entries import EntryQuerySet
from encounters.rules.values import Act

ACTS = [act.value for act in Act]


def issued_with(entry: Entry) -> list[Entry]:
    """Every decree of the entry's proclamation, in the ledger's order. An entry that is in none stands alone."""
    if not entry.proclamation_id:
        return [entry]
    decrees = list(Entry.objects.filter(proclamation=entry.proclamation_id))
    for decree in decrees:
        # Saves a query when its address is asked for.
        decree.campaign = entry.campaign
    return decrees


def whole(entries: EntryQuerySet) -> EntryQuerySet:
    """These entries, and the rest of each proclamation that one of them is in."""
    keys = set(entries.exclude(proclamation=None).order_by().values_list("proclamation", flat=True))
    if not keys:
        return entries
    return Entry.objects.filter(Q(pk__in=entries.values("pk")) | Q(proclamation__in=keys))


def one_of_each(entries: EntryQuerySet, *, last: bool = False) -> EntryQuerySet:
    """One campaign's entries, keeping only the first of those that share a proclamation, or else the `last`."""
    # Naming the acts filters nothing out, but lets the database pass over the games by their index.
    shared = entries.filter(act__in=ACTS, proclamation__isnull=False).order_by().values("proclamation")
    kept = shared.annotate(place=(Max if last else Min)("position")).values("place")
    return entries.filter(Q(proclamation=None) | Q(position__in=kept))


def outside_any_act(entries: EntryQuerySet, position: int) -> int:
    """The position, or if that is among the decrees of a proclamation, the position of their first."""
    following = entries.filter(position__gte=position).first()
    return min(position, issued_with(following)[0].position) if following else position


def called(entries: Sequence[Entry]) -> str:
    """Such as "decrees 4 to 11". One entry is called what it prints as."""
    if len(entries) == 1:
        return str(entries[0])
    return f"decrees {listed(_runs(entry.number for entry in entries), most=4)}"


def spelled_out(cast: Cast, decrees: Sequence[Entry]) -> str:
    """All that some decrees of one act say, with every territory's number."""
    first = decrees[0]
    runs = _runs((cast.territory(decree.territory_id).number for decree in decrees), "#")
    receiver = f", for {cast.names[first.master_id]}" if first.master_id else ""
    salted = ", salted" if first.salted else ""
    return f"{spoken(first.date)}: {first.act.capitalize()} {listed(runs, most=len(runs))}{receiver}{salted}"


def _runs(numbers: Iterable[int], sign: str = "") -> list[str]:
    """Each number in order, with three or more in a row as "4 to 11"."""
    runs = []
    for _, pairs in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        run = [f"{sign}{number}" for _, number in pairs]
        runs += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return runs
