"""What an archive's pictures and battle reports must keep to, beyond what each column allows."""

from django.db.models import Count, F, Q

from campaign import limits
from campaign.models import Campaign
from campaign.photos.stored import size_of_stored
from campaign.refusal import Refusal
from campaign.source import Source
from encounters.models import Photo, PhotoFile
from encounters.models.photos import checksum_of, stored_bytes


def check_photo_file(file: PhotoFile, photo: Photo) -> None:
    source = Source(f"its picture {photo.number}", bytes(file.data))
    found = (*size_of_stored(source), len(source.data), checksum_of(source.data))
    if found != (photo.width, photo.height, photo.size, photo.checksum):
        raise source.refusal("it is not the picture that was stored, so it has been damaged or changed.")


def check_photos(campaign: Campaign) -> None:
    """Call once all the campaign's rows are in."""
    stray = ~Q(entry__kind="encounter") | ~Q(entry__campaign=campaign)
    if report := campaign.battlereports.filter(stray).first():
        raise Refusal("unreadable", f"Its battle report {report.number} is not on one of its games.")
    photos = campaign.photos.all()
    if not photos.exists():
        return
    if stored_bytes(campaign) > limits.PHOTO_BYTES:
        raise Refusal("limit", f"A campaign's pictures can take at most {limits.PHOTO_BYTES // 1024**2} MB.")
    if photo := photos.filter(file=None).first():
        raise Refusal("unreadable", f"Its picture {photo.number} has no file.")
    if photo := photos.exclude(Q(notice__campaign=campaign) | Q(battle_report__campaign=campaign)).first():
        raise Refusal("unreadable", f"Its picture {photo.number} is on something in another campaign.")
    places = photos.order_by().values("notice", game=F("battle_report__entry")).annotate(count=Count("pk"))
    if places.filter(count__gt=limits.PHOTOS).exists():
        raise Refusal("limit", f"A notice or a game can have at most {limits.PHOTOS} pictures.")
