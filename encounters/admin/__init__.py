"""Django admin for the roster, the land and the ledger. Importing each module registers its classes."""

from encounters.admin import derived, entries, game_sheets, land, nights, roster, rulings

__all__ = ["derived", "entries", "game_sheets", "land", "nights", "roster", "rulings"]
