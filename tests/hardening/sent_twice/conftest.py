import pytest

from tests.support.sent_twice import Site


@pytest.fixture
def site(club):
    return Site(club)
