"""A site in which every form can be filled in, and the check that a form sent twice is stored once."""

import datetime as dt
import io
from copy import deepcopy

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.account_links import first_account_path, reset_path
from campaign.models import Invitation, KeptFolder, Membership, Token
from encounters.archive.write import write_archive
from encounters.ledger import correct, lapses, people, waiting
from encounters.models import Webhook
from encounters.services.night_tables import set_table
from tests.support.challenges import accept
from tests.support.club import MARCH_8, text
from tests.support.database import everything_stored
from tests.support.furnished import furnish
from tests.support.nights import attendee, do

PASSWORD = "the old phrase"
NEW_PASSWORD = {"new_password1": "a long phrase", "new_password2": "a long phrase"}
LEGAL = "von Schill (Emrys, #9) 1-1 Lilith (Sam, #12), 25ss"
TOO_EARLY = "Pandora (Alex, #12) 3-1 von Schill (Emrys, #9), 25ss"
DECREE = {"act": "salt", "territory": 9, "notes": "Blight"}
WEBHOOK = "https://discord.com/api/webhooks/1/never-sent-to"


class Site:
    """A furnished campaign, with the site admin signed in and playing in it."""

    def __init__(self, club):
        furnish(club)
        self.club, self.campaign = club, club.campaign
        self.user = User.objects.create_superuser("admin", password=PASSWORD)
        self.member = self.campaign.memberships.create(
            user=self.user, player=self.campaign.players.get(name="Sam")
        )
        self.client = Client(enforce_csrf_checks=True)
        self.client.force_login(self.user)

    def invitation(self):
        expires = timezone.now() + dt.timedelta(1)
        return Invitation.make(self.campaign, role="organiser", expires=expires, made_by=self.user)

    def with_invitation(self):
        self.invitation()
        return self.club.url("people")

    def with_token(self):
        Token.make(self.campaign, name="Bot")
        return self.club.url("tokens")

    def with_webhook(self):
        Webhook.objects.create(campaign=self.campaign, address=WEBHOOK)
        return self.club.url("discord")

    def website_folder(self):
        """Nothing makes it, as no server is running."""
        return f"{settings.DATA_FOLDER}-website"

    def kept_current(self, page):
        KeptFolder.objects.create(campaign=self.campaign, path=self.website_folder())
        return self.club.url(page)

    def night_with_webhook(self):
        self.with_webhook()
        return self.club.url("night", 1)

    def unpaired_night(self):
        night = self.campaign.nights.get()
        night.tables.all().delete()
        night.attendance.update(sitting_out="")
        self.campaign.nights.update(paired=False)
        return night.get_absolute_url()

    def night_by_hand(self):
        """Jon M plays Emrys, and the others have no table."""
        self.unpaired_night()
        night = self.campaign.nights.get()
        first, second = attendee(night, "Jon M"), attendee(night, "Emrys")
        do(self.club, set_table, night_id=night.pk, first_id=first, second_id=second)
        return self.club.url("night-tables", 1)

    @staticmethod
    def attendee(name):
        return lambda site: attendee(site.campaign.nights.get(), name)

    def with_accepted_challenge(self):
        accept(self.club, self.campaign.challenges.get(), 12)
        return self.club.url("challenge-score", 1)

    def with_lost_stake(self):
        """Emrys, who has no account, loses the land that he staked in his challenge."""
        self.club.play("Ramos (Jon M) 3-1 von Schill (Emrys, #9), 25ss", MARCH_8)
        return self.club.url("challenge", 1)

    def joining(self):
        self.client.logout()
        return reverse("join", args=[self.invitation()])

    def resetting(self):
        self.client.logout()
        return reset_path(User.objects.get(pk=self.user.pk))

    def with_no_accounts(self):
        self.client.logout()
        User.objects.all().delete()
        return first_account_path()

    def with_report_by(self, name, page="mine"):
        self.campaign.waiting.all().delete()
        with self.club.writing() as book:
            waiting.keep(
                book, self.club.dated(LEGAL, MARCH_8), reported_by_id=book.cast.player_named(name).pk
            )
        return self.club.url(page)

    def as_a_player(self):
        User.objects.filter(pk=self.user.pk).update(is_superuser=False)
        Membership.objects.filter(pk=self.member.pk).update(role="player")
        return f"{self.club.url('record')}?by=line"

    def voided(self, kind, number):
        with self.club.writing() as book:
            correct.void(book, self.campaign.entries.get(kind=kind, number=number))
        return self.club.url(f"restore-{kind}", number)

    def retired(self):
        with self.club.writing() as book:
            people.retire(book, self.club.masters["Pandora"], MARCH_8, None, None, "")
        return self.club.url("bring-back", 4)

    def with_accepted_lapse(self):
        with self.club.writing() as book:
            lapses.accept(book, lapses.chains(book.cast)[0])
        return self.club.url("reopen-lapse", 9)

    def closed(self):
        self.campaign.closed_on = MARCH_8
        self.campaign.save()
        return self.club.url("reopen")

    def without_rulings(self):
        self.campaign.rulings.all().delete()
        return self.club.url("rulings")

    def unused(self, kind):
        """The page that deletes a new Master, player or territory."""
        rows = {
            "master": self.campaign.masters,
            "player": self.campaign.players,
            "territory": self.campaign.territories,
        }
        row = rows[kind].create(name="Unused", **({"number": 77} if kind == "territory" else {}))
        return self.club.url(f"delete-{kind}", row.number)

    def sheet(self, query=""):
        return self.client.post(f"{self.club.url('new-sheet')}?a_master=2&b_master=3").url + query

    def archive(self):
        file = io.BytesIO()
        write_archive(self.campaign, file)
        return file.getvalue()


def stored_once(client, sending):
    before = everything_stored()
    early_cookies = deepcopy(client.cookies)
    first = sending.send(client)
    stored = everything_stored()
    changed = {table for table in stored if stored[table] != before[table]}
    assert changed - {"campaign.IdempotencyKey"}, text(first)
    second = sending.send(client)
    # After a double tap, the second sending leaves before the first one's cookies have arrived.
    double_tapper = Client(enforce_csrf_checks=True)
    double_tapper.cookies = early_cookies
    assert sending.send(double_tapper).url == second.url
    assert everything_stored() == stored
    # A page that shows a secret is drawn at once. Sent again, it leads back to itself, without the secret.
    assert (second.status_code, second.url) == (
        302,
        first.url if first.status_code == 302 else sending.address,
    )
    page = client.get(second.url, follow=True)
    assert page.status_code == 200
    assert not [message for message in page.context["messages"] if message.level_tag == "error"]
    return page
