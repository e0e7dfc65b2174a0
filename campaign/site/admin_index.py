"""How the admin's front page and sidebar group its lists: by what a person wants to do, and not by app."""

from typing import Any

from django.urls import reverse
from django.utils.text import slugify

# An app or a model as `AdminSite.get_app_list` describes it.
Described = dict[str, Any]

# Each group's models, with the words for them.
GROUPS = {
    "Play": {
        "encounters.encounter": "Encounters",
        "encounters.decree": "Decrees",
        "territories.territory": "Territories",
        "campaign.master": "Masters",
        "campaign.player": "Players",
        "encounters.night": "Club nights",
        "encounters.challenge": "Challenges",
        "encounters.ruling": "Rulings",
        "encounters.notice": "Notices",
        "encounters.battlereport": "Battle reports",
        "encounters.photo": "Pictures",
        "encounters.award": "Awards",
    },
    "Set-up": {
        "campaign.campaign": "Campaigns",
        "encounters.opening": "Opening position",
        "campaign.faction": "Factions",
        "territories.district": "Districts",
        "territories.kitentry": "The kit",
    },
    "Who may sign in": {
        "auth.user": "Accounts",
        "campaign.membership": "Roles in campaigns",
        "campaign.invitation": "Invitations",
        "campaign.token": "API tokens",
    },
}


def leading(apps: list[Described]) -> list[Described]:
    """The groups, in the form of apps. `apps` holds only the models that this admin may see."""
    models = {_label(model): model for app in apps for model in app["models"]}
    groups = [
        {
            "name": name,
            "app_label": slugify(name),
            "app_url": f"{reverse('admin:index')}#{slugify(name)}",
            "models": [
                models[label] | {"name": words} for label, words in members.items() if label in models
            ],
        }
        for name, members in GROUPS.items()
    ]
    return [group for group in groups if group["models"]]


def folded(apps: list[Described]) -> list[Described]:
    """The apps, with only the models that are in no group."""
    grouped = {label for members in GROUPS.values() for label in members}
    rest = [
        app | {"models": [model for model in app["models"] if _label(model) not in grouped]} for app in apps
    ]
    return [app for app in rest if app["models"]]


def _label(model: Described) -> str:
    return model["model"]._meta.label_lower
