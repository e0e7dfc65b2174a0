from tests.support.websites import stand_in  # noqa: F401 - a fixture
