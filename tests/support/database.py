"""Everything that is stored, for telling whether anything changed."""

from django.apps import apps


def everything_stored():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_models()
        # A session is written whenever someone signs in, whatever else happens.
        if model._meta.app_label != "sessions" and not model._meta.proxy
    }
