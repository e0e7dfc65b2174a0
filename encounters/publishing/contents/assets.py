"""The styles, scripts, icons and font that the site carries."""

from pathlib import Path

from django.apps import apps

from encounters.publishing.contents.links import STATIC_FOLDER

# Patterns for names in `campaign/static/salted/`.
CARRIED = (
    *(
        "site.css",
        "tables.css",
        "forms.css",
        "map.css",
        "overview.css",
        "ending.css",
        "nights.css",
        "notices.css",
        "photos.css",
        "battle-reports.css",
        "home.css",
        "track-record.css",
        "game-form.css",
        "report.css",
        "recaps.css",
        "story.css",
    ),
    *(
        "published-*.js",
        "sending.js",
        "map.js",
        "timeline.js",
        "me.js",
        "home.js",
        "report.js",
        "line-up.js",
        "game-form.js",
        "passing-on.js",
        "share-card.js",
    ),
    *("icon.svg", "app-icon-*.png", "vollkorn.woff2", "vollkorn-OFL.txt"),
)


def assets() -> dict[str, Path]:
    """Each one's source, by its path in the site."""
    folder = Path(apps.get_app_config("campaign").path) / "static" / "salted"
    return {
        f"{STATIC_FOLDER}salted/{path.name}": path
        for pattern in CARRIED
        for path in sorted(folder.glob(pattern))
    }
