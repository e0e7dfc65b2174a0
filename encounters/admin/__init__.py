"""Django admin for the roster, the land and the ledger. Importing each module registers its classes."""

from encounters.admin import (
    awards,
    battle_reports,
    challenges,
    derived,
    entries,
    game_sheets,
    land,
    nights,
    notices,
    roster,
    rulings,
)

__all__ = [
    "awards",
    "battle_reports",
    "challenges",
    "derived",
    "entries",
    "game_sheets",
    "land",
    "nights",
    "notices",
    "roster",
    "rulings",
]
