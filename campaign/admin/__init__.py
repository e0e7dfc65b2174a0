"""Django admin for campaigns and accounts. Importing each module registers its classes."""

from campaign.admin import accounts, campaigns, websites

__all__ = ["accounts", "campaigns", "websites"]
