"""What players and organisers do with reports."""

from encounters.presenters.waiting_games import tick_for
from tests.support.club import confirmed, text


def report(client, club, line, date="2021-03-01"):
    return confirmed(client, club.url("record"), {"line": line, "date": date})


def confirmed_by(club, who):
    club.campaign.confirmation = who
    club.campaign.save()


def answer(client, club, index=0, **data):
    return text(
        client.post(club.url("answer", club.campaign.waiting.order_by("pk")[index].pk), data, follow=True)
    )


def confirm_all(organiser, club):
    return text(
        organiser.post(
            club.url("todo"),
            {"confirm": [tick_for(game) for game in club.campaign.waiting.all()]},
            follow=True,
        )
    )
