import datetime as dt

from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number small enough for any database's integer column."""

    regex = "[0-9]{1,9}"


class DayConverter:
    """A date, like 2021-03-17. One that no calendar has matches no route."""

    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> dt.date:
        return dt.date.fromisoformat(value)

    def to_url(self, value: dt.date | str) -> str:
        return str(value)


class CampaignConfig(AppConfig):
    name = "campaign"
    # Every write to these raises `Version.pages`: see `campaign.reloads`.
    versioned_models = ("Website",)

    def ready(self) -> None:
        register_converter(IdConverter, "id")
        register_converter(DayConverter, "day")
