from ipaddress import ip_network

import pytest

from campaign.network import visitor_address


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("127.0.0.1", "127.0.0.9", "127.0.0.9"),
        ("127.0.0.1", "127.0.0.7, 127.0.0.9", "127.0.0.9"),
        ("127.0.0.8", "127.0.0.7", "127.0.0.8"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
    ],
)
def test_only_the_sites_own_proxy_is_believed(rf, settings, peer, forwarded, visitor):
    settings.PROXIES = [ip_network("127.0.0.1")]
    assert visitor_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == visitor
