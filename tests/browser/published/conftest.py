import pytest
from django.db import transaction

from encounters.publishing.contents import map_words
from tests.browser.published.campaign import eventful_club
from tests.support.published_browsing import hosting, reading, write_site


@pytest.fixture(scope="session")
def host_folder(django_db_setup, django_db_blocker, tmp_path_factory):
    """Holds the eventful club's site under `clubs/war/`. It is published once, and leaves no row behind."""
    folder = tmp_path_factory.mktemp("host")
    with django_db_blocker.unblock(), transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        # So that even this short timeline comes in several parts.
        patch.setattr(map_words, "STEPS_IN_A_PART", 3)
        write_site(eventful_club().campaign, folder / "clubs" / "war")
        transaction.set_rollback(True)
    return folder


@pytest.fixture
def club(db):
    """The same campaign as was published, on the server."""
    return eventful_club()


@pytest.fixture
def from_disk(browser, host_folder, db):
    with reading(browser, f"{host_folder.as_uri()}/clubs/war/") as opened:
        yield opened


@pytest.fixture
def from_host(browser, host_folder, db):
    with hosting(host_folder) as address, reading(browser, f"{address}clubs/war/") as opened:
        yield opened


@pytest.fixture(params=["from_disk", "from_host"])
def from_either(request, browser, db):
    return request.getfixturevalue(request.param)
