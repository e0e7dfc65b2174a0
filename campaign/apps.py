from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number small enough for any database's integer column."""

    regex = "[0-9]{1,9}"


class CampaignConfig(AppConfig):
    name = "campaign"
    # Every write to these raises `Version.pages`: see `campaign.reloads`.
    versioned_models = ("Website",)

    def ready(self) -> None:
        register_converter(IdConverter, "id")
