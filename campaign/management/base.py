"""What every command does: ready the database, and tell a refusal without a traceback."""

import datetime as dt
from argparse import ArgumentTypeError
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from campaign.management.upgrade import upgrade
from campaign.models import Campaign
from campaign.outage import cause_of
from campaign.refusal import Refusal, listed, quoted

AUTHOR = "the command line"


class SiteCommand(BaseCommand):
    upgrades_postgresql = False
    requires_system_checks: Any = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            upgrade(self.stderr.write, self.upgrades_postgresql)
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(f"{refusal.message} [{refusal.code}]") from refusal
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except OperationalError as error:
            raise CommandError(
                f"{cause_of(error)} Nothing was stored. ({str(error).splitlines()[0]})"
            ) from error
        except BrokenPipeError:
            return None
        except OSError as error:
            raise CommandError(f"{error.filename or 'A file'} cannot be used: {error.strerror}.") from error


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
