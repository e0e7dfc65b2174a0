"""The sockets that `serve` listens on.

Waitress would make them differently: its `::` leaves out IPv4, and on Windows it shares a port that is in use.
"""

import errno
import socket
from contextlib import ExitStack

from campaign.refusal import Refusal

# The hosts that mean every address of this computer, and what is bound for each.
EVERY_ADDRESS = {"0.0.0.0": ["0.0.0.0"], "::": ["::", "0.0.0.0"], "*": ["0.0.0.0", "::"]}
LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1", "*": "127.0.0.1"}
WILDCARD = {socket.AF_INET: "0.0.0.0", socket.AF_INET6: "::"}


def bind(host: str, port: int) -> list[socket.socket]:
    """A socket for each of the host's addresses, all on one port. Port 0 takes any that is free."""
    if not 0 <= port <= 65535:
        raise Refusal("cannot-listen", "The port must be from 0 to 65535.")
    try:
        with ExitStack() as opened:
            sockets = []
            for family, address in _addresses(host):
                sockets.append(opened.enter_context(socket.socket(family, socket.SOCK_STREAM)))
                _claim(sockets[-1], (address[0], port, *address[2:]))
                port = sockets[-1].getsockname()[1]
            opened.pop_all()
    except (OSError, ValueError) as error:
        raise Refusal(
            "cannot-listen", f"Cannot serve on {host}:{port}: {_cause(error)}. Try another --port or --host."
        ) from error
    return sockets


def as_a_link(host: str) -> str:
    """The host as it stands in a link for this computer. Listening on every address includes its own."""
    own = LOOPBACK.get(host, host)
    return f"[{own}]" if ":" in own else own


def _addresses(host: str) -> list[tuple[socket.AddressFamily, tuple]]:
    found = [
        (family, address)
        for name in EVERY_ADDRESS.get(host, [host])
        for family, _, _, _, address in socket.getaddrinfo(name, 0, type=socket.SOCK_STREAM)
    ]
    return list(dict.fromkeys(found))


def _claim(listener: socket.socket, address: tuple) -> None:
    if listener.family == socket.AF_INET6:
        # IPv4 has a socket of its own, so that its visitors and proxies keep their usual addresses.
        listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
    # Only Windows has this option. There SO_REUSEADDR would take a port from a server that is running.
    if exclusive := getattr(socket, "SO_EXCLUSIVEADDRUSE", None):
        _refuse_overlap(listener.family, address)
        listener.setsockopt(socket.SOL_SOCKET, exclusive, 1)
    else:
        # Lets a restart have the port while the last run's connections are still closing.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind(address)
    listener.listen()


def _refuse_overlap(family: socket.AddressFamily, address: tuple) -> None:
    """Windows lets one program have a port on every address while another has it on loopback. Try the other."""
    host, port = address[:2]
    other = LOOPBACK[host] if host == WILDCARD[family] else WILDCARD[family]
    with socket.socket(family, socket.SOCK_STREAM) as trial:
        trial.bind((other, port))


def _cause(error: OSError | ValueError) -> str:
    if (
        not isinstance(error, OSError)
        or isinstance(error, socket.gaierror)
        or error.errno == errno.EADDRNOTAVAIL
    ):
        return "that is not an address of this computer"
    if error.errno == errno.EADDRINUSE:
        return "that port is already in use"
    if isinstance(error, PermissionError):
        return "that port is reserved, or already in use"
    return error.strerror or str(error)
