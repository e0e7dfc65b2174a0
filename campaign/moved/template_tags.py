"""Template tags that a release offered, and that the project's own templates no longer use."""

from django.template import Context

from campaign.addresses import absolute


def page(context: Context, name: str, *args: str | int) -> str:
    return context["campaign"].url(name, *args)


def in_full(context: Context, path: str) -> str:
    return absolute(context["request"], path)


def map_picture(context: Context) -> str:
    campaign, moment = context["campaign"], context.get("moment")
    address = f"{campaign.url('map-png')}?v={campaign.version.pages}"
    return absolute(context["request"], f"{address}&{moment.query}" if moment and moment.query else address)
