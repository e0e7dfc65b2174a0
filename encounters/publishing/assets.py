"""The styles, scripts, icon and font that the site carries."""

from pathlib import Path

from django.apps import apps

from encounters.publishing.links import STATIC_FOLDER

# Only the server reads this, to draw pictures.
LEFT_OUT = {"vollkorn.ttf"}


def assets() -> dict[str, Path]:
    """Each one's source, by its path in the site."""
    folder = Path(apps.get_app_config("campaign").path) / "static"
    return {
        STATIC_FOLDER + path.relative_to(folder).as_posix(): path
        for path in sorted((folder / "salted").rglob("*"))
        if path.is_file() and path.name not in LEFT_OUT
    }
