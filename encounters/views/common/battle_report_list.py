"""A game's battle reports, with what its reader may do to them."""

from typing import NamedTuple

from campaign.access import Access
from encounters.models import BattleReport, Entry
from encounters.services import battle_reports as services
from encounters.services.challenges import Actor


class ListedReport(NamedTuple):
    report: BattleReport
    may_edit: bool
    may_remove: bool


class BattleReportList(NamedTuple):
    reports: list[ListedReport]
    may_add: bool


def battle_report_list(access: Access, entry: Entry) -> BattleReportList:
    if not entry.is_game:
        return BattleReportList([], may_add=False)
    actor = Actor.of(access)
    may_write, own_player = services.may_write(actor, entry), services.signs_as(actor, entry)
    reports = [
        ListedReport(report, may_write and report.player_id == own_player, services.may_remove(actor, report))
        for report in entry.battle_reports.select_related("player").prefetch_related("photos")
    ]
    return BattleReportList(reports, may_add=may_write and not any(each.may_edit for each in reports))
