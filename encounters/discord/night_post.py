"""The message that tells a channel of a club night."""

from collections.abc import Iterator

from campaign.dates import spoken
from campaign.reader_links import link_to_post
from campaign.refusal import counted
from encounters.discord.webhook_api import MOST_CHARACTERS, plain, shortened
from encounters.ledger.cast import Cast
from encounters.models import Night
from encounters.presenters.moment import Moment
from encounters.presenters.night_programme import Guest, Programme

# The notes are cut to this many characters, so that the tables have room.
MOST_NOTES = 600


def night_message(cast: Cast, night: Night) -> str:
    """The night as it stands when the message is sent."""
    link = f"\n{link_to_post(cast.campaign, night.get_absolute_url())}".rstrip()
    when = f"{night.date:%A} {spoken(night.date)}"
    lines = [
        f"**{plain(cast.campaign.name)}**",
        plain(f"{night.title or 'Club night'}: {when}, {night.soulstones} soulstones."),
        shortened("\n".join(map(plain, night.notes.splitlines())), MOST_NOTES),
        *map(plain, _seating(Programme(Moment(cast), night))),
    ]
    return shortened("\n".join(filter(None, lines)), MOST_CHARACTERS - len(link)) + link


def _seating(programme: Programme) -> Iterator[str]:
    for table in programme.tables:
        game = table.receipt.headline if table.receipt else " against ".join(map(_with_stake, table.sides))
        yield f"Table {table.number}: {game}"
    for bye in programme.sitting_out:
        yield f"{bye.guest} sits out. {bye.reason}."
    if programme.waiting:
        yield f"Not paired yet: {', '.join(map(str, programme.waiting))}."


def _with_stake(guest: Guest) -> str:
    words = str(guest)
    if guest.stake:
        words += f", naming {guest.stake} as a prize" if guest.is_prize else f", staking {guest.stake}"
    if guest.extra_soulstones:
        words += f", with {counted(guest.extra_soulstones, 'extra soulstone')}"
    return words
