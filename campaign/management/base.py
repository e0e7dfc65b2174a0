"""What every command does: ready the database, and tell a refusal without a traceback."""

import datetime as dt
from argparse import ArgumentTypeError
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from campaign.database import damage
from campaign.database.schema import applied_migrations, is_behind
from campaign.management.upgrade import upgrade
from campaign.models import Campaign
from campaign.outage import cause_of, is_outage
from campaign.refusal import Refusal, listed, quoted

AUTHOR = "the command line"


class SiteCommand(BaseCommand):
    upgrades_postgresql = False
    # Whether the check of the database's file is the slower, thorough one.
    checks_thoroughly = False
    # Whether the command only reads, and may try to save something from a damaged database.
    rescues = False
    requires_system_checks: Any = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.check_database()
            upgrade(self.stderr.write, self.upgrades_postgresql)
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(f"{refusal.message} [{refusal.code}]") from refusal
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except BrokenPipeError:
            return None
        except OSError as error:
            raise CommandError(f"{error.filename or 'A file'} cannot be used: {error.strerror}.") from error
        except CommandError:
            raise
        except Exception as error:
            if damaged := damage.behind(error):
                raise CommandError(f"{damaged.message} [{damaged.code}]") from error
            if not is_outage(error):
                raise
            raise CommandError(
                f"{cause_of(error)} Nothing was stored. ({str(error).splitlines()[0]})"
            ) from error

    def check_database(self) -> None:
        """It comes before the first query: a connection can write to a damaged file just by closing."""
        try:
            damage.check(self.checks_thoroughly)
        except damage.Damaged:
            if not self.rescues:
                raise
            # It must open, and need no upgrade, which would write to it.
            damage.glance()
            if is_behind(applied_migrations()):
                raise
            self.stderr.write("The database is damaged, so what is read from it may not be whole.")


def campaign_at(slug: str) -> Campaign:
    if slug.isascii() and (campaign := Campaign.objects.filter(slug=slug).first()):
        return campaign
    slugs = list(Campaign.objects.values_list("slug", flat=True))
    advice = f"There is {listed(slugs)}." if slugs else "Make one with create_campaign."
    raise Refusal("not-found", f"There is no campaign {quoted(slug)}. {advice}")


def iso_date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{quoted(text)} is not a date like 2021-03-17") from None
