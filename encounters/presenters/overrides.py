"""Where a later decree takes back, or passes on, what a game did."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from django.db.models import Q

from campaign.dates import spoken
from encounters.ledger import derive, state
from encounters.ledger.cast import Cast, StoredEvent
from encounters.models import Entry
from encounters.rules.values import Cause, Change

MOST_TOLD = 50
LAND_ACTS = [act for act in Entry.Act.values if act != Entry.Act.RULES]


class _Aspect(NamedTuple):
    """A territory's holder, or its salt. A game and a decree can each change one and leave the other."""

    territory: int
    is_salt: bool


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


def _replayed(cast: Cast, games: list[Entry], only: set[int] | None) -> Iterator[str]:
    first, by_pk = games[0], {game.pk or 0: game for game in games}
    unstored = [] if first.pk else [StoredEvent(0, first.position, cast.event(first))]
    replay = state.replay_before(cast, first.position, only)
    last_set_by: dict[_Aspect, Entry | None] = {}
    for stored in chain(unstored, state.events_from(cast, first.position, only)):
        for change in replay.play(stored.event).changes:
            for aspect in _aspects(change):
                game = last_set_by.get(aspect)
                if game and change.cause in (Cause.DECREE, Cause.RETIRED):
                    which = str(game) if len(games) > 1 else "this game"
                    yield _in_words(cast, stored.entry_id, which, change, aspect)
                last_set_by[aspect] = by_pk.get(stored.entry_id)


def _aspects(change: Change) -> Iterator[_Aspect]:
    if change.before and change.before.holder != change.after.holder:
        yield _Aspect(change.territory, is_salt=False)
    if change.before and change.before.salted != change.after.salted:
        yield _Aspect(change.territory, is_salt=True)


def _in_words(cast: Cast, decree_id: int, game: str, change: Change, aspect: _Aspect) -> str:
    decree = cast.campaign.entries.get(pk=decree_id)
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
