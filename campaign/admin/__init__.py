"""Django admin for campaigns, the roster and accounts. Importing each module registers its classes."""

from campaign.admin import accounts, campaigns, roster

__all__ = ["accounts", "campaigns", "roster"]
