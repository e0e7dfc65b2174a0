"""Club night: pairings, and the pack to print."""

from collections import Counter
from itertools import zip_longest
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.models import Campaign, Master
from encounters.ledger import state
from encounters.presenters.moment import Moment
from encounters.presenters.standings import standings
from encounters.rules.pairing import Entrant, pair

NIGHTS = 4
MOST_PRESENT = 128


def suggest(moment: Moment, present: list[Master]) -> list[Master | None]:
    """Seats in order, two to a table. Whoever sits out has an empty seat opposite."""
    rows = standings(moment)
    strength = {row.master.pk: 1 - row.rank / len(rows) for row in rows}
    recent = state.games(moment.cast.campaign).reverse().values_list("date", "a_master", "b_master")
    nights: dict[Any, int] = {}
    met: dict[frozenset[int], int] = {}
    games: Counter[int] = Counter()
    for date, a, b in recent[: NIGHTS * len(rows)]:
        if (ago := nights.setdefault(date, len(nights))) < NIGHTS and a and b:
            met.setdefault(frozenset((a, b)), ago)
            games.update((a, b))
    entrants = [Entrant(m.pk, strength[m.pk], moment.board.is_landless(m.pk), games[m.pk]) for m in present]
    pairs, out = pair(entrants, met)
    return [moment.cast.masters.get(pk) for two in (*pairs, *((pk, None) for pk in out)) for pk in two]


@reader_required
def pairings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    active = {str(m.number): m for m in moment.cast.masters.values() if not m.retired_on}
    present = [master for number, master in active.items() if number in request.GET.getlist("here")]
    context: dict[str, Any] = {
        "moment": moment,
        "masters": active.values(),
        "present": present,
        "most": MOST_PRESENT,
    }
    seats = [active.get(number) for number in request.GET.getlist("seat")[: 2 * MOST_PRESENT]]
    if not seats and 1 < len(present) <= MOST_PRESENT:
        seats = suggest(moment, present)
    swapped = [active.get(number) for number in request.GET.getlist("swap")]
    if len(swapped) == 2 and all(master in seats for master in swapped):
        first, second = map(seats.index, swapped)
        seats[first], seats[second] = seats[second], seats[first]
    context["seats"] = seats
    context["tables"] = [
        (a or b, a and b, a and b and moment.board.is_landless(a.pk) and moment.board.is_landless(b.pk))
        for a, b in zip_longest(seats[::2], seats[1::2])
        if a or b
    ]
    return render(request, "encounters/play/pairings.html", context)
