"""Which of this machine's addresses a room can reach, judged from its interfaces alone.

Asking the system for its route to the internet would name a VPN, and nothing when offline.
"""

import re
from collections.abc import Iterable, Iterator
from ipaddress import IPv4Address, IPv4Network
from socket import AF_INET
from typing import NamedTuple

import psutil

ALL_INTERFACES = (None, "", "0.0.0.0", "::")

# Bridges to virtual machines and containers, and the tunnels of VPNs.
_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|veth(?!ernet)|virbr|lx[cd]br|incusbr|podman|cni|vboxnet|vnic|bridge1\d\d"
    r"|u?tun|tap|wg|ppp|ipsec|zt|feth)"
    r"|vmnet|virtualbox|wsl|default switch|dockernat|tailscale|zerotier|wireguard|vpn|nordlynx",
    re.IGNORECASE,
)
# Windows often calls them just "Ethernet 2", so their hardware addresses must tell.
_VIRTUAL_MACS = (
    "0a:00:27",  # VirtualBox
    "00:50:56:c0",  # VMware
    "00:15:5d",  # Hyper-V
    "00:05:9a",  # Cisco's VPN
    "02:50:41",  # GlobalProtect
    "00:09:0f",  # FortiClient
    "00:ff",  # OpenVPN
)
# VirtualBox, Tailscale and Docker. A campus may use these too, so they only break ties.
_VIRTUAL_NETWORKS = ("192.168.56.0/24", "100.64.0.0/10", "172.17.0.0/16")
# The hotspots of an iPhone, Android, Windows and Linux: most likely set up for this very room.
_HOTSPOTS = ("172.20.10.0/28", "192.168.43.0/24", "192.168.137.0/24", "10.42.0.0/24")
_MACOS_HOTSPOT = ("bridge100", "192.168.2.1")
_WIRELESS_NAME = re.compile(r"wl|wi-?fi|en0$", re.IGNORECASE)


class Interface(NamedTuple):
    name: str
    address: str
    netmask: str | None
    mac: str


def room_address(host: str | None) -> str:
    """Where a room finds a server that listens on `host`. Empty unless that is every interface."""
    return best_address(_interfaces()) if host in ALL_INTERFACES else ""


def best_address(interfaces: Iterable[Interface]) -> str:
    usable = [each for each in interfaces if not _within(each, "127.0.0.0/8", "169.254.0.0/16")]
    return min(usable, key=_drawbacks).address if usable else ""


def _drawbacks(interface: Interface) -> tuple[bool, ...]:
    """The gravest first."""
    name, address, netmask, mac = interface
    hotspot = _within(interface, *_HOTSPOTS) or (name, address) == _MACOS_HOTSPOT
    virtual = bool(_VIRTUAL_NAME.search(name)) and (name, address) != _MACOS_HOTSPOT
    return (
        virtual or mac.lower().replace("-", ":").startswith(_VIRTUAL_MACS),
        not mac or netmask == "255.255.255.255",  # a tunnel, whatever its name
        not hotspot,
        not _WIRELESS_NAME.match(name),  # phones have no cable
        _within(interface, *_VIRTUAL_NETWORKS),
        address.endswith(".1"),  # a network that this machine made itself
    )


def _within(interface: Interface, *networks: str) -> bool:
    return any(IPv4Address(interface.address) in IPv4Network(network) for network in networks)


def _interfaces() -> Iterator[Interface]:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    for name, addresses in psutil.net_if_addrs().items():
        mac = next((each.address for each in addresses if each.family == psutil.AF_LINK), "")
        for each in addresses:
            if name in up and each.family == AF_INET:
                yield Interface(name, each.address, each.netmask, mac)
