import datetime as dt
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR, iso_date
from campaign.models import Campaign
from campaign.refusal import Refusal, listed, quoted
from campaign.services.perform import perform
from encounters.ledger.cast import Cast
from encounters.management.bases import CampaignCommand
from encounters.management.correcting import add_terms, told, typed_terms
from encounters.presenters.rule_warnings import situation_today
from encounters.rules.advice import too_little_land
from encounters.rules.presets import PRESETS, preset_named
from encounters.rules.settings import read_settings
from encounters.rules.values import USUAL_RULES, HouseRules
from encounters.services.decrees import change_settings


class Command(CampaignCommand):
    help = (
        "Changes the house rules that are named, leaves the others, and prints what changes and what lapses."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "changes",
            nargs="*",
            metavar="SETTING=VALUE",
            help=f"the settings are {listed(HouseRules._fields)}",
        )
        parser.add_argument(
            "--preset",
            metavar="NAME",
            help=f"sets every rule, before any SETTING: {listed(list(PRESETS), 'or')}",
        )
        when = parser.add_mutually_exclusive_group()
        when.add_argument("--date", type=iso_date, help="it applies from the end of this day; default: today")
        when.add_argument(
            "--from-start", action="store_true", help="replay every game under them, and void dated changes"
        )
        add_terms(parser)

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        """Settings may come after an option, where argparse would otherwise have stopped looking for them."""
        parser = super().create_parser(prog_name, subcommand, **options)
        parser.parse_args = parser.parse_intermixed_args  # type: ignore[method-assign]
        return parser

    def run(
        self,
        campaign: Campaign,
        /,
        changes: list[str],
        preset: str | None,
        date: dt.date | None,
        from_start: bool,
        reason: str,
        let_stand: bool,
        dry_run: bool,
        **options: object,
    ) -> Iterable[str]:
        settings = {} if preset is None else preset_named(preset).rules._asdict()
        settings |= read_settings(_by_name(changes))
        if not settings:
            raise Refusal(
                "unreadable", "Say what to change: a setting such as last_stand=yes, or a --preset."
            )
        service = partial(
            change_settings,
            date=None if from_start else date or campaign.today(),
            settings=settings,
            notes=reason,
            terms=typed_terms(reason, let_stand),
            only_if_different=True,
        )
        outcome = perform(service, campaign, AUTHOR, dry_run=dry_run).outcome
        if crowded := too_little_land(situation_today(Cast(campaign, for_showing=False), USUAL_RULES)):
            outcome.warnings.append(crowded)
        yield from outcome.done or ["The house rules already stand so."]
        yield from told(outcome, dry_run)


def _by_name(changes: list[str]) -> dict[str, str]:
    typed: dict[str, str] = {}
    for change in changes:
        name, equals, value = change.partition("=")
        if not equals:
            raise Refusal("unreadable", f"{quoted(change)} has no value. Write it like last_stand=yes.")
        if typed.setdefault(name, value) != value:
            raise Refusal("unreadable", f"{quoted(name)} is given two values. Give it one.")
    return typed
