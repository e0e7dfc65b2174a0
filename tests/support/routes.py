"""Every route of the site, and an address for each."""

import re

from django.urls import URLResolver, get_resolver, reverse

from tests.support.furnished import arguments_for

# These belong to no campaign. Those that write need the site admin, or a secret in their address.
SITE_WIDE = {
    *[
        "home",
        "health",
        "robots",
        "login",
        "logout",
        "welcome",
        "join",
        "reset",
        "password",
        "new-campaign",
        "import-campaign",
        "backup",
    ],
    *["api:api-root", "api:openapi-json", "api:openapi-view", "api-nowhere", "sheet"],
}


def routes(patterns=None, prefix="", route=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(each, URLResolver):
            yield f"{prefix}{each.name}", re.findall(r"<(?:\w+:)?(\w+)>", route + str(each.pattern))
        elif each.namespace != "admin":
            yield from routes(
                each.url_patterns,
                f"{each.namespace}:" if each.namespace else prefix,
                route + str(each.pattern),
            )


def addresses(club):
    return {
        name: reverse(name, kwargs=arguments_for(club, name, wanted))
        for name, wanted in routes()
        if name not in SITE_WIDE
    }
