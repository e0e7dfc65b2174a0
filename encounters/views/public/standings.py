"""The table of standings, by Master, player or faction."""

from collections.abc import Iterable

import django_tables2 as tables
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join

from campaign.downloads import table_file, wants_file
from campaign.forms import SearchField
from campaign.models import Faction, Master, Player
from campaign.refusal import Refusal
from campaign.templatetags.campaign_tags import link, link_with_player, percent, swatch
from encounters.exports.listings import STANDINGS_BY
from encounters.exports.standings import of_masters
from encounters.presenters.groupings import Grouping, GroupStanding, asked_grouping
from encounters.presenters.moment import Moment
from encounters.presenters.rank_moves import Moves, moves_of_groups, moves_of_masters
from encounters.presenters.standings import Standing, standings
from encounters.views.common.moments import at_a_moment
from encounters.views.common.tables import LESSER, FilterForm, SortableTable, figure_column, sorted_and_paged


class RankedTable(SortableTable):
    """Rows that tie in a sort stay in the order of rank, and then of name."""

    rank = tables.Column(attrs={"cell": {"class": "ranking"}})
    control = figure_column("Control")
    held = figure_column("Held")
    salted = figure_column("Salted", lesser=True)
    played = figure_column("Played", lesser=True)
    won = figure_column("Won")
    drawn = figure_column("Drawn", lesser=True)
    lost = figure_column("Lost", lesser=True)
    vp_difference = figure_column("VP", lesser=True)

    def __init__(self, rows: Iterable[object], moves: Moves | None = None) -> None:
        super().__init__(rows)
        self.moves = moves

    def render_rank(self, value: int, record: Standing | GroupStanding) -> str:
        ranked = record.master if isinstance(record, Standing) else record.group
        places = self.moves.places.get(ranked.pk) if self.moves else None
        if not places:
            return str(value)
        way, arrow = ("up", "▲") if places > 0 else ("down", "▼")
        return format_html(
            '{0} <small class="move {1}"><span aria-hidden="true">{2}</span><span class="unseen">{1} </span>{3}</small>',
            value,
            way,
            arrow,
            abs(places),
        )

    def facets(self, record: Standing | GroupStanding) -> dict[str, object]:
        if isinstance(record, Standing):
            return {"q": [named.name for named in _found_by(record.master)]}
        others = [named for master in record.masters for named in _found_by(master)]
        return {"q": [named.name for named in (record.group, *others)]}

    def render_control(self, value: float) -> str:
        return percent(value)

    def render_vp_difference(self, record: Standing | GroupStanding) -> str:
        return f"{record.vp_for}–{record.vp_against}"


class StandingsTable(RankedTable):
    master = tables.Column(order_by="master_key")
    faction = tables.Column(order_by="faction_key", attrs=LESSER)

    class Meta:
        sequence = ("rank", "master", "faction", "...")

    def render_master(self, value: Master) -> str:
        if value.retired_on:
            return format_html('{} <span class="tag">retired</span>', link_with_player(value))
        return link_with_player(value)


class PlayersTable(RankedTable):
    player = tables.Column("Player", accessor="group", order_by="group_key")

    class Meta:
        sequence = ("rank", "player", "...")

    def render_player(self, value: Player, record: GroupStanding) -> str:
        return format_html('{} <small class="under">{}</small>', link(value), _links(record.masters))


class FactionsTable(RankedTable):
    faction = tables.Column("Faction", accessor="group", order_by="group_key")
    # A phone leaves out these two, to make room for a name as long as "Resurrectionists".
    masters = tables.Column(orderable=False, attrs=LESSER)
    held = figure_column("Held", lesser=True)

    class Meta:
        sequence = ("rank", "faction", "masters", "control", "held", "...")

    def render_faction(self, value: Faction) -> str:
        return format_html('<span class="faction-name">{}{}</span>', swatch(value.colour), value)

    def render_masters(self, value: list[Master]) -> str:
        return format_html("<small>{}</small>", _links(value))


def _links(masters: list[Master]) -> str:
    return format_html_join(" ", '<span class="member">{}</span>', ((link(master),) for master in masters))


class StandingsFilter(FilterForm):
    q = SearchField("Master, player or faction")

    def narrow(self, rows: list[Standing]) -> list[Standing]:
        typed = self.typed_key()
        return [row for row in rows if _is_found(row.master, typed)] if typed else rows

    def narrow_groups(self, rows: list[GroupStanding]) -> list[GroupStanding]:
        typed = self.typed_key()
        return [
            row
            for row in rows
            if typed in row.group.key or any(_is_found(master, typed) for master in row.masters)
        ]


def _found_by(master: Master) -> list[Master | Faction | Player]:
    """A search for any of these finds the Master."""
    return [named for named in (master, master.faction, master.played_by) if named]


def _is_found(master: Master, typed: str) -> bool:
    return any(typed in named.key for named in _found_by(master))


@at_a_moment
def standings_page(request: HttpRequest, moment: Moment) -> HttpResponse:
    try:
        by = asked_grouping(request.GET.get("by"))
    except Refusal as refusal:
        notice = {
            "title": "Those standings cannot be shown",
            "message": refusal.message,
            "links": [("Standings by Master", request.path)],
        }
        return render(request, "notice.html", notice, status=400)
    form = StandingsFilter(request.GET)
    grouping = None if by == "master" else Grouping(moment, by)
    table = sorted_and_paged(
        request, _groups_table(grouping, form) if grouping else _masters_table(moment, form)
    )
    if wants_file(request) and not form.refuses_search:
        items = [row.json() for row in table.data] if grouping else of_masters(moment, table.data)
        name = f"standings-by-{by}" if grouping else "standings"
        return table_file(request, moment.cast.campaign, name, STANDINGS_BY[by].rows(items))
    context = {
        "moment": moment,
        "filters": form,
        "table": table,
        "by": by,
        "grouping": grouping,
        "choices": _choices(moment, has_games=table.moves is not None),
    }
    return render(
        request, "encounters/public/standings.html", context, status=400 if form.refuses_search else 200
    )


def _masters_table(moment: Moment, form: StandingsFilter) -> RankedTable:
    rows = standings(moment)
    return StandingsTable(form.narrow(rows), moves_of_masters(moment, rows))


def _groups_table(grouping: Grouping, form: StandingsFilter) -> RankedTable:
    table = PlayersTable if grouping.by == "player" else FactionsTable
    return table(form.narrow_groups(grouping.standings()), moves_of_groups(grouping))


def _choices(moment: Moment, has_games: bool) -> dict[str, str]:
    """The groupings that would have a row, each with its words."""
    masters = moment.cast.masters.values()
    choices = {"master": "By Master"}
    if has_games or any(master.played_by_id for master in masters):
        choices["player"] = "By player"
    if any(master.faction_id for master in masters):
        choices["faction"] = "By faction"
    return choices
