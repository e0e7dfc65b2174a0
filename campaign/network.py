"""This computer's addresses, found without contacting another host, and a visitor's."""

import ipaddress
import re
import socket
from typing import NamedTuple

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Bridges and tunnels that a phone on the Wi-Fi cannot reach. Linux and macOS give an adapter a short name, which
# is matched by its start. Windows gives it a description and a name, which are searched for a maker's words.
VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]br|tun|utun|tap|wg|zt|ppp)"
    r"|virtual|hyper-v|vmware|vpn|wintun|tunnel|wireguard|tailscale|zerotier|hamachi|nordlynx|anyconnect"
    r"|loopback|bluetooth",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


class OwnAddress(NamedTuple):
    """One of this computer's addresses."""

    is_virtual: bool
    is_outside_home_range: bool
    text: str
    is_wired: bool = False

    def unlikeliness(self) -> tuple[bool, bool, bool, str]:
        """Least for the address that is likeliest to be on the club's Wi-Fi."""
        return self.is_virtual, self.is_wired, self.is_outside_home_range, self.text


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest for the club's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            # ifaddr gives an IPv4 address as text, and an IPv6 one as a tuple.
            if not isinstance(ip.ip, str):
                continue
            address = ipaddress.ip_address(ip.ip)
            if not (address.is_loopback or address.is_link_local):
                names = (adapter.nice_name, ip.nice_name)
                found.append(
                    OwnAddress(
                        is_virtual=any(VIRTUAL.search(name) for name in names),
                        is_wired=not any(WIRELESS.search(name) for name in names),
                        is_outside_home_range=not ip.ip.startswith("192.168."),
                        text=ip.ip,
                    )
                )
    return [address.text for address in sorted(found, key=OwnAddress.unlikeliness)]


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
    """The address that a request came from: the last hop that is not one of the site's proxies.

    Hops are read from the last backwards, because a visitor can put anything at the start of the header.
    """
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    found = None
    for text in reversed(hops):
        try:
            address = ipaddress.ip_address(text.strip())
        except ValueError:
            break
        found = str(address)
        if not any(address in proxy for proxy in settings.PROXIES):
            break
    return found
