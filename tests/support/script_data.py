"""Reading the data that a published site keeps for its scripts."""

import json

from encounters.publishing.contents.site import open_site


def delivered(script):
    return json.loads(script.decode("ascii").removeprefix("Published.deliver(").removesuffix(");\n"))


def published_file(campaign, path):
    """None if the site does not hold it."""
    with open_site(campaign.pk) as files:
        return next((file.render() for file in files if file.path == path), None)
