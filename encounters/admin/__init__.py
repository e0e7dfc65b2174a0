"""Django admin for whatever reaches the ledger. Importing each module registers its classes."""

from encounters.admin import entries, land, records, table

__all__ = ["entries", "land", "records", "table"]
