"""Pictures to upload."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def photo(kind="JPEG", size=(400, 300), mode="RGB", **options):
    out = io.BytesIO()
    Image.new(mode, size, "red" if mode == "RGB" else 1).save(out, kind, **options)
    return out.getvalue()


def upload(client, club, data):
    return client.post(club.url("map-picture"), {"file": SimpleUploadedFile("map.jpg", data)})
