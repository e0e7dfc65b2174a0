from encounters.publishing.site import open_site
from tests.support.furnished import furnish


def test_the_site_mirrors_the_routes(club):
    furnish(club)
    with open_site(club.campaign.pk) as files:
        site = {file.path: file.render() for file in files}
    assert {
        "index.html",
        "standings/index.html",
        "encounters/1/index.html",
        "map.svg",
        "feed.atom",
    } <= site.keys()
    assert b'href="../../static/salted/site.css"' in site["encounters/1/index.html"]
