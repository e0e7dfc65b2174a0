import gc
import os
from pathlib import Path

import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from tests.support import postgres
from tests.support.cards import undrawn  # noqa: F401 - a fixture
from tests.support.discord import mock  # noqa: F401 - a fixture

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A test is marked slow if it uses any of these. Each starts a browser or a server.
SLOW_FIXTURES = {"browser", "live_server", "mock", "postgresql"}
# A test uses the configured database if it has any of these, or the `django_db` mark.
DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="fail where Chromium or PostgreSQL is missing")
    parser.addoption("--quick", action="store_true", help="leave out the tests that are marked slow")
    parser.addoption(
        "--second-database", action="store_true", help="leave out the tests that no database could change"
    )


def depends_on_the_database(item):
    if item.get_closest_marker("each_database"):
        return True
    if item.get_closest_marker("one_database") or "browser" in item.fixturenames:
        return False
    return bool(DATABASE_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db"))


def keep_only(config, items, is_wanted):
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


# This runs first, so that `-m slow` sees the marks that it adds.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
    if config.getoption("--quick"):
        keep_only(config, items, lambda item: not item.get_closest_marker("slow"))
    if config.getoption("--second-database"):
        keep_only(config, items, depends_on_the_database)


def pytest_collection_finish():
    # All that has been imported lives as long as the run, so the garbage collector need not look at it again.
    gc.freeze()


@pytest.fixture(scope="session")
def missing(request):
    """Call with the reason why a test cannot run here."""
    return pytest.fail if request.config.getoption("--all") else pytest.skip


@pytest.fixture
def club(db):
    from tests.support.club import Club

    return Club()


@pytest.fixture
def organiser(club, django_user_model):
    """A client signed in as the club's owner, who is no site admin."""
    client, user = Client(), django_user_model.objects.create_user("olive")
    club.campaign.memberships.create(user=user, role="owner")
    client.force_login(user)
    return client


@pytest.fixture
def file(tmp_path):
    def written(content, name="file.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written


@pytest.fixture(scope="session")
def outside():
    """Other people's files, which cannot be kept in this repository."""
    folder = Path(os.environ.get("OUTSIDE_FILES") or Path(__file__).parents[2] / "shared" / "outside")
    if not folder.is_dir():
        pytest.skip("other people's sample files are not here: set OUTSIDE_FILES to their folder")
    return folder


@pytest.fixture(scope="session")
def postgresql(missing):
    if not postgres.programs():
        missing("PostgreSQL's server programs were not found")
    with postgres.cluster() as server:
        yield server
