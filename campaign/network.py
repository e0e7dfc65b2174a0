"""This computer's addresses, found without contacting another host, and a visitor's."""

import ipaddress
import socket

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Bridges and tunnels that a phone on the Wi-Fi cannot reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vEthernet")


def own_addresses() -> list[str]:
    """IPv4 addresses, with the likeliest for the club's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = ipaddress.ip_address(ip.ip)
                if not (address.is_loopback or address.is_link_local):
                    found.append(
                        (adapter.nice_name.startswith(VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
                    )
    return [address for *_, address in sorted(found)]


def own_names() -> list[str]:
    name = socket.gethostname()
    return [name, f"{name}.local"]


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def visitor_address(request: HttpRequest) -> str | None:
    """The nearest address that is not one of the site's proxies. Whatever a visitor claims comes before it."""
    found = None
    for text in reversed(
        [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    ):
        try:
            address = ipaddress.ip_address(text.strip())
        except ValueError:
            break
        found = str(address)
        if not any(address in proxy for proxy in settings.PROXIES):
            break
    return found
