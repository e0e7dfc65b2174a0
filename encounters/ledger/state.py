"""The campaign as it stood at a position. `None` means the end of the ledger.

No reading here grows with the ledger's length, except the records at an earlier position.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum

from campaign.models import Campaign
from encounters.ledger.cast import Cast
from encounters.models import Change, Entry, Opening
from encounters.models.entries import EntryQuerySet
from encounters.rules.control import Totals
from encounters.rules.replay import Replay
from encounters.rules.values import Board, Holding, HouseRules

START = 0
BEYOND_THE_END = 2**62
HOLDING = ("territory_id", "holder_id", "salted")


def board_before(cast: Cast, position: int | None, only: Collection[int] | None = None) -> Board:
    """`only` narrows it to the territories with those primary keys."""
    campaign = cast.campaign
    if position is None:
        rows = list(campaign.holdings.values_list(*HOLDING))
    else:
        land = campaign.territories.all() if only is None else campaign.territories.filter(pk__in=only)
        rows = list(Opening.objects.filter(territory__in=land).values_list(*HOLDING))
        if position > START:
            earlier = Change.objects.filter(territory=OuterRef("pk"), position__lt=position)
            latest = land.annotate(change=Subquery(earlier.order_by("-position", "-step").values("pk")[:1]))
            rows += Change.objects.filter(pk__in=latest.values("change")).order_by().values_list(*HOLDING)
    # A territory added since the cast was loaded is left for the next reading.
    return Board(
        {cast.numbers[pk]: Holding(holder, salted) for pk, holder, salted in rows if pk in cast.numbers}
    )


def rule_changes(campaign: Campaign) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign.pk, act=Entry.Act.RULES, void=False)


def rules_before(campaign: Campaign, position: int | None) -> HouseRules:
    """One query, unless the rules have been changed from a date."""
    changes = rule_changes(campaign)
    changes = changes if position is None else changes.filter(position__lt=position)
    columns = [f"startingrules__{name}" for name in HouseRules._fields]
    changed, *start = Campaign.objects.values_list(Exists(changes), *columns).get(pk=campaign.pk)
    if changed:
        return HouseRules(*changes.reverse().values_list(*HouseRules._fields)[0])
    return HouseRules() if start[0] is None else HouseRules(*start)


def replay_before(cast: Cast, position: int | None, only: Collection[int] | None = None) -> Replay:
    return Replay(board_before(cast, position, only), rules_before(cast.campaign, position))


def games(campaign: Campaign) -> EntryQuerySet:
    """The encounters that count."""
    return campaign.entries.games().live()


def totals_before(cast: Cast, position: int | None) -> dict[int, Totals]:
    if position is None:
        rows = cast.campaign.tallies.values_list("master_id", *Totals._fields)
        found = {row[0]: Totals(*row[1:]) for row in rows}
    else:
        found = totals_in(games(cast.campaign).filter(position__lt=position), "master")
    return {master: found.get(master, Totals()) for master in cast.masters}


def totals_in(played: QuerySet[Entry], by: str) -> dict[int, Totals]:
    """The record in these games of each `master`, or of each `player`."""
    found: dict[int, Totals] = defaultdict(Totals)
    for own, other in ("ab", "ba"):
        ahead = Q(conceded="", **{f"{own}_vp__gt": F(f"{other}_vp")})
        totals = played.order_by().values_list(f"{own}_{by}")
        for who, count, won, drawn, vp_for, vp_against in totals.annotate(
            count=Count("pk"),
            won=Count("pk", filter=ahead | Q(conceded=other)),
            drawn=Count("pk", filter=Q(conceded="", a_vp=F("b_vp"))),
            vp_for=Sum(f"{own}_vp"),
            vp_against=Sum(f"{other}_vp"),
        ):
            found[who] = found[who].plus(Totals(count, won, drawn, count - won - drawn, vp_for, vp_against))
    return dict(found)


def gained_in(cast: Cast, territory: int, position: int | None) -> Entry | None:
    """The entry in which a territory last changed hands before `position`, if it ever did."""
    changes = Change.objects.filter(territory=cast.territories[territory]).exclude(holder=F("old_holder"))
    change = (
        (changes if position is None else changes.filter(position__lt=position))
        .select_related("entry")
        .last()
    )
    return change.entry if change else None
