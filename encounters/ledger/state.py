"""The campaign as it stood at a position. `None` means the end of the ledger.

No reading of a board, the rules or the Masters' totals grows with the ledger's length.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery

from campaign.models import Campaign, Master
from encounters.ledger import order, subtotals
from encounters.ledger.cast import Cast, StoredEvent
from encounters.models import Change, Entry, Opening
from encounters.models.entries import EntryQuerySet
from encounters.rules.control import Totals, totals_of_side
from encounters.rules.replay import Replay
from encounters.rules.values import SIDES, Board, Holding, HouseRules

# Positions before and after every possible entry.
START = 0
BEYOND_THE_END = 2**62
# The columns that a holding, an opening and a change all have.
HOLDING = ("territory_id", "holder_id", "salted")


def board_before(cast: Cast, position: int | None, only: Collection[int] | None = None) -> Board:
    """Who held what just before `position`. `only` narrows it to the territories with those primary keys."""
    campaign = cast.campaign
    if position is None:
        rows = list(campaign.holdings.values_list(*HOLDING))
    else:
        land = campaign.territories.all() if only is None else campaign.territories.filter(pk__in=only)
        rows = list(Opening.objects.filter(territory__in=land).values_list(*HOLDING))
        if position > START:
            # Each territory's last change comes after its opening in `rows`, and so replaces it.
            earlier = Change.objects.filter(territory=OuterRef("pk"), position__lt=position)
            latest = land.annotate(change=Subquery(earlier.order_by("-position", "-step").values("pk")[:1]))
            rows += Change.objects.filter(pk__in=latest.values("change")).order_by().values_list(*HOLDING)
    # A territory added since the cast was loaded is left for the next reading.
    numbers = cast.numbers_by_pk
    return Board({numbers[pk]: Holding(holder, salted) for pk, holder, salted in rows if pk in numbers})


def rule_changes(campaign: Campaign) -> EntryQuerySet:
    """The decrees that change the house rules, and are not void."""
    return Entry.objects.filter(campaign=campaign.pk, act=Entry.Act.RULES).live()


def retirements_in_force(master: Master) -> EntryQuerySet:
    """The Master's retirements that are not void, and that they have not come back from. There is at most one."""
    retirements = Entry.objects.filter(campaign=master.campaign_id, act=Entry.Act.RETIRE, master=master)
    return retirements.live().filter(came_back=False)


def rules_before(campaign: Campaign, position: int | None) -> HouseRules:
    """The house rules in force just before `position`. It takes one query, or two if a decree changed them."""
    changes = rule_changes(campaign)
    if position is not None:
        changes = changes.filter(position__lt=position)
    columns = [f"startingrules__{name}" for name in HouseRules._fields]
    were_changed, *starting_rules = Campaign.objects.values_list(Exists(changes), *columns).get(
        pk=campaign.pk
    )
    if were_changed:
        return HouseRules(*changes.reverse().values_list(*HouseRules._fields)[0])
    # The columns are null for a campaign that has no starting rules of its own.
    return HouseRules() if None in starting_rules else HouseRules(*starting_rules)


def replay_before(cast: Cast, position: int | None, only: Collection[int] | None = None) -> Replay:
    return Replay(board_before(cast, position, only), rules_before(cast.campaign, position))


def entries_from(campaign: Campaign, start: int, only: Collection[int] | None = None) -> EntryQuerySet:
    """The entries from `start` on. `only` keeps those that can affect the territories with those keys."""
    entries = campaign.entries.filter(position__gte=start)
    if only is None:
        return entries
    named = Q(a_stake__in=only) | Q(b_stake__in=only) | Q(territory__in=only)
    return entries.filter(named | Q(act__in=Entry.SWEEPING_ACTS))


def events_from(cast: Cast, start: int, only: Collection[int] | None = None) -> Iterator[StoredEvent]:
    """The live ones among `entries_from`, as the rules see them."""
    return cast.events(entries_from(cast.campaign, start, only))


def games(campaign: Campaign) -> EntryQuerySet:
    """The encounters that count."""
    return campaign.entries.games().live()


def totals_before(cast: Cast, position: int | None) -> dict[int, Totals]:
    """Every Master's totals just before `position`."""
    if position is None:
        rows = cast.campaign.tallies.values_list("master_id", *Totals._fields)
        found = {master: Totals(*figures) for master, *figures in rows}
    else:
        day, place = divmod(position, order.PLACES_A_DAY)
        found = subtotals.before(cast.campaign, day)
        if place:
            that_day = games(cast.campaign).filter(position__gte=position - place, position__lt=position)
            for master, totals in totals_in(that_day, "master").items():
                found[master] = totals.plus(found.get(master, Totals()))
    return {master: found.get(master, Totals()) for master in cast.masters}


def totals_in(played: QuerySet[Entry], by: str) -> dict[int, Totals]:
    """The totals in these games of each Master or of each player. `by` is "master" or "player"."""
    found: dict[int, Totals] = defaultdict(Totals)
    for letter in SIDES:
        # The database counts how often each had each result, and the rules say what that result is worth.
        results = played.order_by().values_list(f"{letter}_{by}", "a_vp", "b_vp", "conceded")
        for who, vp_a, vp_b, conceded, times in results.annotate(times=Count("pk")):
            found[who] = found[who].plus(totals_of_side(letter, vp_a, vp_b, conceded), times)
    return dict(found)


def totals_of_player(player_id: int) -> Totals:
    """One player's totals. It reads only their own side of their own games, so it is cheaper than `totals_in`."""
    found = Totals()
    for letter in SIDES:
        own = Entry.objects.live().filter(**{f"{letter}_player": player_id}).order_by()
        for vp_a, vp_b, conceded, times in own.values_list("a_vp", "b_vp", "conceded").annotate(
            times=Count("pk")
        ):
            found = found.plus(totals_of_side(letter, vp_a, vp_b, conceded), times)
    return found


def gained_in(cast: Cast, territory: int, position: int | None) -> Entry | None:
    """The entry in which a territory last changed hands before `position`, if it ever did."""
    changes = Change.objects.filter(territory=cast.territories[territory]).exclude(holder=F("old_holder"))
    if position is not None:
        changes = changes.filter(position__lt=position)
    change = changes.select_related("entry").last()
    return change.entry if change else None


def last_gains(cast: Cast, position: int) -> QuerySet[Change]:
    """For each territory that has changed hands before `position`, the change by which it last did."""
    earlier = Change.objects.filter(territory=OuterRef("pk"), position__lt=position)
    gains = earlier.exclude(holder=F("old_holder")).order_by("-position", "-step")
    latest = cast.campaign.territories.annotate(change=Subquery(gains.values("pk")[:1]))
    return Change.objects.filter(pk__in=latest.values("change")).order_by()
