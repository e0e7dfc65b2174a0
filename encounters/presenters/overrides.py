"""Where a later decree takes back, or passes on, what a game did."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from django.db.models import Q

from campaign.dates import spoken
from encounters.ledger import derive, state
from encounters.ledger.cast import Cast, StoredEvent
from encounters.ledger.foresight import Foresight
from encounters.ledger.record import Accepted
from encounters.models import Entry
from encounters.rules.replay import Replay
from encounters.rules.values import Cause, Change

MOST_TOLD = 50
LAND_ACTS = [act for act in Entry.Act.values if act != Entry.Act.RULES]


class _Aspect(NamedTuple):
    """A territory's holder, or its salt. A game and a decree can each change one and leave the other."""

    territory: int
    is_salt: bool


class _Override(NamedTuple):
    game_id: int
    decree_id: int
    # What the decree does, and which part of that the game had set.
    change: Change
    aspect: _Aspect


def overrides(cast: Cast, games: Sequence[Entry]) -> list[str]:
    """A sentence for each thing that these games do and a later decree changes, with no game between.

    The games are in the ledger's order. A single one need not be stored yet.
    """
    live = [game for game in games if game.is_game and not game.void]
    staked = {pk for game in live for pk in game.territory_ids}
    if not staked:
        return []
    only = staked if len(staked) <= derive.FEW else None
    decrees = cast.campaign.entries.live().filter(act__in=LAND_ACTS, position__gte=live[0].position)
    if only:
        decrees = decrees.filter(Q(territory__in=only) | Q(act=Entry.Act.RETIRE))
    if not decrees.exists():
        return []
    return list(islice(_replayed(cast, live, only), MOST_TOLD))


def overrides_of_each(foresight: Foresight, games: Sequence[Accepted]) -> list[list[str]]:
    """What `overrides` would say of each of these games alone, which are not stored and are in date order."""
    cast = foresight.cast
    later = cast.campaign.entries.live().filter(act__in=LAND_ACTS, position__gte=foresight.stretch.start)
    decrees = {decree.pk: decree for decree in later.select_related("master")}
    last = max((decree.position for decree in decrees.values()), default=state.START)
    found = []
    for game in games:
        sentences = []
        if game.position <= last:
            replay, events = foresight.aftermath(game)
            unstored = StoredEvent(0, game.position, game.event)
            sentences = [
                _in_words(cast, decrees[each.decree_id], "this game", each)
                for each in _overridden(replay, [unstored, *events], {0})
            ]
        found.append(sentences)
    return found


def _replayed(cast: Cast, games: list[Entry], only: set[int] | None) -> Iterator[str]:
    first, by_pk = games[0], {game.pk or 0: game for game in games}
    unstored = [] if first.pk else [StoredEvent(0, first.position, cast.event(first))]
    replay = state.replay_before(cast, first.position, only)
    for each in _overridden(replay, chain(unstored, state.events_from(cast, first.position, only)), by_pk):
        which = str(by_pk[each.game_id]) if len(games) > 1 else "this game"
        yield _in_words(cast, cast.campaign.entries.get(pk=each.decree_id), which, each)


def _overridden(replay: Replay, events: Iterable[StoredEvent], games: Container[int]) -> Iterator[_Override]:
    """`games` are the keys of some of the events."""
    last_set_by: dict[_Aspect, int] = {}
    for stored in events:
        for change in replay.play(stored.event).changes:
            for aspect in _aspects(change):
                setter = last_set_by.get(aspect)
                if setter is not None and setter in games and change.cause in (Cause.DECREE, Cause.RETIRED):
                    yield _Override(setter, stored.entry_id, change, aspect)
                last_set_by[aspect] = stored.entry_id


def _aspects(change: Change) -> Iterator[_Aspect]:
    if change.before and change.before.holder != change.after.holder:
        yield _Aspect(change.territory, is_salt=False)
    if change.before and change.before.salted != change.after.salted:
        yield _Aspect(change.territory, is_salt=True)


def _in_words(cast: Cast, decree: Entry, game: str, override: _Override) -> str:
    change, aspect = override.change, override.aspect
    if aspect.is_salt:
        result = "is salted" if change.after.salted else "is unsalted"
    elif holder := cast.names.get(change.after.holder):
        result = f"passes to {holder}"
    else:
        result = "is released"
    what = f"{decree.master}'s retirement ({decree})" if decree.act == Entry.Act.RETIRE else f"{decree}"
    return (
        f"On {spoken(decree.date)}, {what} overrides {game}: {cast.territories[change.territory]} {result}."
    )


def gifts_after(retirement: Entry) -> list[str]:
    """A sentence for each later decree that gives land to a Master who has by then retired."""
    if retirement.void or retirement.came_back:
        return []
    master = retirement.master
    gives = Q(act__in=(Entry.Act.GRANT, Entry.Act.OPEN), master=master) | Q(act=Entry.Act.RETIRE, heir=master)
    later = retirement.campaign.entries.live().filter(gives, position__gt=retirement.position)
    return [
        f"On {spoken(decree.date)}, {decree} still gives land to {master}, who has retired by then."
        for decree in later[:MOST_TOLD]
    ]
