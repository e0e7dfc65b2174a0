import threading
from contextlib import suppress

from django.core.management.base import CommandParser

from campaign.management.base import SiteCommand
from campaign.refusal import counted
from encounters.discord.deliver import deliver_due, deliver_until


class Command(SiteCommand):
    help = (
        "Sends the Discord posts that are due. `serve` does this by itself; other servers need this command."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--forever", action="store_true", help="keep running, and send each post as it comes"
        )

    def handle(self, *args: object, forever: bool, **options: object) -> None:
        if forever:
            with suppress(KeyboardInterrupt):
                deliver_until(threading.Event())
        else:
            self.stdout.write(f"Sent {counted(deliver_due(), 'post')}.")
