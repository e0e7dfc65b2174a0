"""Django admin for campaigns and accounts. Importing each module registers its classes."""

from campaign.admin import accounts, campaigns

__all__ = ["accounts", "campaigns"]
