"""The sockets that `serve` takes and the address that it shares, with stand-ins for other systems."""

import errno
import socket
from contextlib import ExitStack

import ifaddr
import pytest

from campaign import network
from campaign.refusal import Refusal
from campaign.serving import listening

EXCLUSIVE = -5


def test_every_address_means_both_families_on_one_port(monkeypatch):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this computer has no IPv6")
    # Loopback stands in for every address, so that the test is not open to the network.
    look_up = socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *rest, **named: look_up(listening.LOOPBACK[host], *rest, **named)
    )
    with ExitStack() as stack:
        bound = [stack.enter_context(each).getsockname()[:2] for each in listening.bind("::", 0)]
    port = bound[0][1]
    assert bound == [("::1", port), ("127.0.0.1", port)]
    assert listening.as_a_link("::") == "[::1]"


@pytest.fixture
def windows(monkeypatch):
    """Winsock's rules: SO_REUSEADDR shares any port, and otherwise only the very same address is in use."""
    taken = set()

    class Socket:
        def __init__(self, family, kind):
            self.family, self.options, self.address = family, set(), None

        def __enter__(self):
            return self

        def __exit__(self, *raised):
            taken.discard(self.address)

        def setsockopt(self, level, option, value):
            self.options.add(option)

        def bind(self, address):
            if address in taken and socket.SO_REUSEADDR not in self.options:
                raise OSError(errno.EADDRINUSE, "Only one usage of each socket address is normally permitted")
            self.address = address
            taken.add(address)

        def listen(self):
            pass

        def getsockname(self):
            return self.address

    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", EXCLUSIVE, raising=False)
    monkeypatch.setattr(socket, "socket", Socket)


@pytest.mark.parametrize("first", ["127.0.0.1", "0.0.0.0"])
@pytest.mark.parametrize("second", ["127.0.0.1", "0.0.0.0", "::"])
def test_a_port_in_use_is_refused_on_windows(windows, first, second):
    (running,) = listening.bind(first, 8000)
    assert running.options == {EXCLUSIVE}
    with pytest.raises(Refusal, match="8000: that port is already in use"):
        listening.bind(second, 8000)
    assert listening.bind(second, 8001)[0].address[:2] == (second, 8001)


def adapter(description, name, address):
    addresses = [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(address, 24, name)]
    return ifaddr.Adapter(name, description, addresses)


@pytest.mark.parametrize(
    "real",
    [
        adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "10.0.0.23"),
        adapter("Realtek PCIe GbE Family Controller", "Ethernet", "10.0.0.23"),
        adapter("wlp3s0", "wlp3s0", "10.0.0.23"),
        adapter("en0", "en0", "10.0.0.23"),
    ],
    ids=lambda real: real.name,
)
def test_the_shared_address_is_not_a_virtual_adapters(monkeypatch, real):
    others = [
        adapter("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        adapter("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "192.168.16.1"),
        adapter("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8", "192.168.8.1"),
        adapter("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 2", "192.168.137.1"),
        adapter("TAP-Windows Adapter V9", "Ethernet 3", "192.168.9.6"),
        adapter("WireGuard Tunnel", "Work", "192.168.7.2"),
        adapter("Intel(R) Wireless-AC 9560", "Wi-Fi 2", "169.254.3.4"),
        adapter("Software Loopback Interface 1", "Loopback Pseudo-Interface 1", "127.0.0.1"),
        adapter("docker0", "docker0", "192.168.0.1"),
        adapter("bridge100", "bridge100", "192.168.64.1"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [*others, real])
    assert network.own_addresses()[0] == "10.0.0.23"


def test_the_wifi_comes_before_a_cable(monkeypatch):
    adapters = [
        adapter("Realtek USB GbE Family Controller", "Ethernet", "192.168.1.5"),
        adapter("Qualcomm Atheros QCA9377", "WLAN", "172.20.10.2"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.own_addresses() == ["172.20.10.2", "192.168.1.5"]
