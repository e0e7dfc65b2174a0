"""The addresses at which this computer can be reached. Finding them contacts no other host."""

import ipaddress
import socket

import ifaddr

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
