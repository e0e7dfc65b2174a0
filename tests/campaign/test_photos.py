"""Re-encoding uploads. Most cases call the child's own function, which spares a process for each."""

import io
import struct
import subprocess
import threading
import zlib

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from campaign import limits
from campaign.photos import child, process
from campaign.photos.stored import size_of_stored
from campaign.refusal import Refusal
from campaign.source import Source
from encounters.services.photos import read_photo
from tests.support.pictures import photo

ORIENTATION, MAKE, GPS = 0x0112, 0x010F, 0x8825


def saved(image, kind, **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def reencoded(upload):
    answer, jpeg = child.reencode(upload, 1600, limits.PIXELS, 80, "white")
    assert size_of_stored(Source("it", jpeg)) == (answer["width"], answer["height"])
    return answer, Image.open(io.BytesIO(jpeg))


def is_about(colour, expected):
    return all(abs(got - wanted) < 12 for got, wanted in zip(colour, expected, strict=True))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "size", "corner"),
    [
        (1, (80, 40), (5, 5)),
        (2, (80, 40), (75, 5)),
        (3, (80, 40), (75, 35)),
        (6, (40, 80), (35, 5)),
        (8, (40, 80), (5, 75)),
    ],
)
def test_it_is_turned_upright(kind, orientation, size, corner):
    image, exif = Image.new("RGB", (80, 40), "white"), Image.Exif()
    image.paste("black", (0, 0, 16, 16))
    exif[ORIENTATION] = orientation
    _, stored = reencoded(saved(image, kind, exif=exif))
    assert stored.size == size
    assert is_about(stored.getpixel(corner), (0, 0, 0))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_nothing_but_the_pixels_is_kept(kind):
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[MAKE] = "secret camera"
    exif.get_ifd(GPS)[18] = "secret place"
    notes.add_text("Author", "secret name")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    upload = photo(
        kind, exif=exif, xmp=b"secret xmp", comment=b"secret words", pnginfo=notes, icc_profile=profile
    )
    _, jpeg = child.reencode(upload + b"secret tail", 1600, limits.PIXELS, 80, "white")
    assert b"secret place" in upload
    assert b"secret" not in jpeg
    assert [header for header, _ in Image.open(io.BytesIO(jpeg)).applist] == ["APP0"]


@pytest.mark.parametrize(
    ("size", "stored"), [((4032, 3024), (1600, 1200)), ((300, 200), (300, 200)), ((9000, 1), (1600, 1))]
)
def test_it_is_made_smaller_and_never_larger(size, stored):
    assert reencoded(photo(size=size))[1].size == stored


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "expected"),
    [
        ("RGBA", (255, 0, 0, 0), "PNG", {}, (255, 255, 255)),
        ("LA", (0, 128), "PNG", {}, (127, 127, 127)),
        ("P", 0, "PNG", {"transparency": 0}, (255, 255, 255)),
        ("RGB", (1, 2, 3), "PNG", {"transparency": (1, 2, 3)}, (255, 255, 255)),
        ("1", 0, "PNG", {}, (0, 0, 0)),
        ("I;16", 32768, "PNG", {}, (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, (255, 0, 0)),
        ("RGB", (200, 0, 0), "JPEG", {"icc_profile": b"nonsense", "exif": b"Exif\0\0nonsense"}, (200, 0, 0)),
    ],
)
def test_each_kind_of_pixel_keeps_its_colour(mode, colour, kind, options, expected):
    _, stored = reencoded(saved(Image.new(mode, (2000, 20), colour), kind, **options))
    assert is_about(stored.getpixel((5, 5)), expected)


def test_a_colour_profile_is_applied_before_it_is_stripped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    assert is_about(reencoded(photo("PNG", icc_profile=red_for_blue))[1].getpixel((5, 5)), (0, 0, 255))


@pytest.mark.parametrize(("kind", "was_animated"), [("PNG", True), ("WEBP", True), ("MPO", False)])
def test_the_first_of_several_frames_is_kept(kind, was_animated):
    upload = photo(kind, save_all=True, append_images=[Image.new("RGB", (400, 300), "blue")])
    answer, stored = reencoded(upload)
    assert answer["was_animated"] == was_animated
    assert is_about(stored.getpixel((5, 5)), (255, 0, 0))


@pytest.mark.parametrize(
    ("opening", "told"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "a HEIC photo.*photo library"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "a HEIC photo"),
        (b"\0\0\0\x1cftypavif\0\0\0\0avifmif1", "an AVIF picture.*Save it as a JPEG"),
        (b"\0\0\0\x1cftypmif1\0\0\0\0mif1avif", "an AVIF picture"),
        (b"\0\0\0\x14ftypqt  ", "a video.*screenshot"),
        (b"\0\0\0\x20ftypisom", "a video"),
        (b"\x1a\x45\xdf\xa3\x01", "a video"),
        (photo("GIF"), "a GIF"),
        (photo("TIFF"), "a TIFF"),
        (photo("BMP"), "a BMP"),
        (b"%PDF-1.7", "a PDF.*screenshot"),
        (b'<?xml version="1.0"?>\n<!-- drawn -->\n<svg onload="alert(1)"/>', "an SVG drawing"),
        (b"PK\x03\x04", "a zip"),
        (b"", "it is empty"),
        (b"<html>", "not a whole PNG, JPEG or WebP"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_refused_by_name_and_never_decoded(monkeypatch, opening, told):
    monkeypatch.setattr(subprocess, "run", None)
    with pytest.raises(Refusal, match=f"^table.jpg: .*{told}"):
        read_photo(Source("table.jpg", opening))


@pytest.mark.slow
def test_the_serving_process_decodes_nothing(monkeypatch):
    upload = photo(size=(3200, 2400))
    monkeypatch.setattr(Image, "open", None)
    assert read_photo(Source("table.jpg", upload))[1:] == (1600, 1200, False)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_one_that_is_cut_short_is_refused(kind):
    whole = saved(Image.effect_noise((200, 200), 60), kind)
    with pytest.raises(Refusal, match="damaged or cut short"):
        read_photo(Source("table.jpg", whole[: len(whole) // 2]))


@pytest.mark.slow
def test_a_small_file_that_claims_ten_gigapixels_is_refused():
    header = b"IHDR" + struct.pack(">IIBBBBB", 100_000, 100_000, 8, 2, 0, 0, 0)
    png = photo("PNG")
    with pytest.raises(Refusal, match="at most 50 megapixels"):
        read_photo(Source("bomb.png", png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "seconds", "told"),
    [
        ("import time; time.sleep(30)", 0.05, "was stopped"),
        ("raise MemoryError", 60, "too large for the server"),
    ],
)
def test_a_child_that_hangs_or_dies_is_a_refusal(monkeypatch, file, program, seconds, told):
    monkeypatch.setattr(process, "CHILD", file(program, "child.py"))
    monkeypatch.setattr(process, "MOST_SECONDS", seconds)
    with pytest.raises(Refusal, match=told):
        read_photo(Source("table.jpg", photo()))
    assert not process._turn.locked()


def test_only_so_many_uploads_wait_their_turn(monkeypatch):
    monkeypatch.setattr(process, "_places", threading.Semaphore(0))
    with pytest.raises(Refusal, match="Send it again in a minute"):
        read_photo(Source("table.jpg", photo()))


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (photo("PNG"), "not a whole JPEG"),
        (photo()[:-20], "not a whole JPEG"),
        (photo()[:100], "not a whole JPEG"),
        (photo(comment=b"Taken at home"), "holds metadata"),
    ],
    ids=["png", "cut", "headers cut", "comment"],
)
def test_a_stored_picture_is_a_whole_plain_jpeg(data, told):
    with pytest.raises(Refusal, match=told):
        size_of_stored(Source("its picture", data))
