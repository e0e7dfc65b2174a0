import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="fail where Chromium or PostgreSQL is missing")


@pytest.fixture(scope="session")
def missing(request):
    """Call with the reason why a test cannot run here."""
    return pytest.fail if request.config.getoption("--all") else pytest.skip
