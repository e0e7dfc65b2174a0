from django.apps import AppConfig


class TerritoriesConfig(AppConfig):
    name = "territories"
    # Every write to these raises `Version.pages`: see `campaign.reloads`.
    versioned_models = ("Shape", "Atlas", "Picture")
