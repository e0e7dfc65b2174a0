"""Putting pictures on a notice or a battle report, and taking them off."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from django.db.models import QuerySet

from campaign import limits
from campaign.photos.process import Jpeg, reencode
from campaign.refusal import Refusal, counted
from campaign.services.bulk_deletion import load_all
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.source import Source
from campaign.text import clean_text, squeeze
from encounters.ledger import battle_reports
from encounters.ledger.log_lines import Aside, log_asides
from encounters.models import BattleReport, Notice, Photo, PhotoFile
from encounters.models.photos import checksum_of, stored_bytes

# The longer side of a stored picture, in pixels. It fills a laptop's screen, and takes about 300 kB.
LONGEST_SIDE = 1600
# The form field that a refusal blames.
FIELD = "photos"


class NewPhoto(NamedTuple):
    jpeg: Jpeg
    caption: str = ""


class PhotoChanges(NamedTuple):
    """What a form says about the pictures of one notice or battle report. Stored ones are named by number."""

    added: Sequence[NewPhoto] = ()
    captions: Mapping[int, str] = MappingProxyType({})
    removed: Collection[int] = ()
    # The key of the account that uploads them.
    account_id: int | None = None

    @property
    def changes_any(self) -> bool:
        return bool(self.added or self.captions or self.removed)


NO_CHANGES = PhotoChanges()


def read_photo(source: Source) -> Jpeg:
    """An upload as it would be stored. It is slow, so call it before `perform`."""
    return reencode(source, longest_side=LONGEST_SIDE, quality=80, background="white")


def clean_caption(typed: str) -> str:
    caption = squeeze(typed)
    if len(caption) > limits.CAPTION:
        message = f"A caption can have at most {limits.CAPTION} characters; this has {len(caption):,}."
        raise Refusal("limit", message)
    return clean_text(caption, "A caption")


def change_photos(writer: Writer, place: Notice | BattleReport, changes: PhotoChanges) -> list[str]:
    """Part of the service that has just saved `place`. Returns its warnings."""
    campaign = writer.campaign
    if changes.removed:
        place.photos.filter(number__in=changes.removed).delete()
    for photo in place.photos.filter(number__in=changes.captions):
        photo.caption = clean_caption(changes.captions[photo.number])
        photo.save()
    if not changes.added:
        return []
    warnings = []
    uploader = campaign.memberships.filter(user=changes.account_id).values_list("player", flat=True).first()
    for new in changes.added:
        checksum = checksum_of(new.jpeg.data)
        # After Back, a browser sends the same files again.
        if place.photos.filter(checksum=checksum).exists():
            warnings.append("One picture was there already, so it was not added again.")
            continue
        photo = place.photos.create(
            campaign=campaign,
            caption=clean_caption(new.caption),
            width=new.jpeg.width,
            height=new.jpeg.height,
            size=len(new.jpeg.data),
            checksum=checksum,
            account_id=changes.account_id,
            player_id=uploader or getattr(place, "player_id", None),
        )
        PhotoFile.objects.create(photo=photo, data=new.jpeg.data)
        if new.jpeg.was_animated:
            warnings.append("One picture was animated, and only its first frame is kept.")
    _check_room(place)
    return list(dict.fromkeys(warnings))


def photos_sharing_room(place: Notice | BattleReport) -> QuerySet[Photo]:
    """Those that count towards one limit: a notice's own, or those of all a game's battle reports."""
    if isinstance(place, Notice):
        return place.photos.all()
    return Photo.objects.filter(battle_report__entry=place.entry_id)


def _check_room(place: Notice | BattleReport) -> None:
    if (count := photos_sharing_room(place).count()) > limits.PHOTOS:
        what = "A notice" if isinstance(place, Notice) else "Over all its battle reports, a game"
        raise Refusal(
            "limit",
            f"{what} can have at most {limits.PHOTOS} pictures, and this would make {count}. "
            f"Remove {count - limits.PHOTOS}.",
            FIELD,
        )
    if stored_bytes(place.campaign) > limits.PHOTO_BYTES:
        raise Refusal(
            "limit",
            f"A campaign's pictures can take at most {limits.PHOTO_BYTES // 1024**2} MB, and these would pass that. "
            "Save without them, or have an organiser remove some older ones.",
            FIELD,
        )


def remove_photos(writer: Writer, pks: Sequence[int]) -> Outcome:
    """For an organiser or the site admin, whoever uploaded them."""
    campaign, photos = writer.campaign, load_all(writer, Photo, pks)
    going = campaign.photos.filter(pk__in=[photo.pk for photo in photos])
    places = going.values_list("battle_report__entry__number", "notice__number")
    log_asides(campaign, writer.author, (_removal(game, notice) for game, notice in places))
    count = battle_reports.delete_photos(campaign, going)
    return Outcome(done=[f"Removed {counted(count, 'picture')}."])


def _removal(game_number: int | None, notice_number: int | None) -> Aside:
    place = f"game {game_number}" if game_number else f"notice {notice_number}"
    return Aside(f"Removed a picture from {place}", game_number)
