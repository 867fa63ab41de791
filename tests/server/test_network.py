"""The room's address, among the interfaces that laptops typically have."""

from socket import AF_INET, AF_INET6
from types import SimpleNamespace

import psutil
import pytest

from marginlab.hosts.streamlit.server.network import Interface, best_address, room_address

MAC = "3c:22:fb:12:34:56"


def card(name, address, mac=MAC):
    return Interface(name, address, "255.255.255.0", mac)


def tunnel(name, address, netmask="255.255.255.255"):
    return Interface(name, address, netmask, "")


# For each system, the name of its Wi-Fi and of its cable, and interfaces that no phone can reach.
SYSTEMS = {
    "macOS": (
        "en0",
        "en7",
        [
            tunnel("lo0", "127.0.0.1"),
            tunnel("utun4", "100.101.102.103"),
            tunnel("utun6", "10.8.0.6", "255.255.255.0"),
            card("vboxnet0", "192.168.56.1", "0a:00:27:00:00:00"),
            card("vmnet8", "172.16.43.1", "00:50:56:c0:00:08"),
            card("bridge100", "192.168.64.1"),
            card("bridge101", "10.211.55.2"),
            card("en5", "169.254.12.7"),
        ],
    ),
    "Windows": (
        "Wi-Fi",
        "Ethernet",
        [
            tunnel("Loopback Pseudo-Interface 1", "127.0.0.1"),
            card("Ethernet 2", "192.168.56.1", "0A-00-27-00-00-0C"),
            card("Ethernet 3", "10.200.4.17", "00-05-9A-3C-7A-00"),
            card("VMware Network Adapter VMnet8", "192.168.137.1", "00-50-56-C0-00-08"),
            card("vEthernet (WSL (Hyper-V firewall))", "172.20.10.1", "00-15-5D-8A-01-02"),
            card("vEthernet (Default Switch)", "172.29.64.1", "00-15-5D-8A-01-03"),
            card("Local Area Connection", "10.8.0.6", "00-FF-4B-12-34-56"),
            tunnel("Tailscale", "100.101.102.103"),
            tunnel("campus", "10.9.0.2", "255.255.255.0"),
        ],
    ),
    "Linux": (
        "wlp2s0",
        "enp0s31f6",
        [
            tunnel("lo", "127.0.0.1"),
            card("docker0", "172.17.0.1"),
            card("br-5f1c2d3e4a5b", "172.20.10.1"),
            card("virbr0", "192.168.122.1"),
            card("cni0", "10.42.0.1"),
            card("vboxnet0", "192.168.56.1", "0a:00:27:00:00:00"),
            card("ztks5abcde", "10.147.17.20"),
            tunnel("tailscale0", "100.101.102.103"),
            tunnel("tun0", "10.8.0.6", "255.255.255.0"),
        ],
    ),
}
# A hotspot, a home, and campuses, of which some use the ranges of Docker, Tailscale and VirtualBox.
REAL = ["172.20.10.2", "192.168.1.23", "10.5.6.7", "172.17.8.9", "100.70.1.2", "192.168.56.20"]


def best_in_either_order(*interfaces):
    (best,) = {best_address(interfaces), best_address(interfaces[::-1])}
    return best


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("address", REAL)
def test_a_real_network_beats_every_virtual_one(system, address):
    wifi, cable, virtual = SYSTEMS[system]
    for name in (wifi, cable):
        assert best_in_either_order(*virtual, card(name, address)) == address


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (card("Wi-Fi", "10.5.6.7"), card("Ethernet", "192.168.1.23")),
        (card("en8", "172.20.10.2"), card("en0", "10.5.6.7")),
        (card("bridge100", "192.168.2.1"), card("en0", "10.5.6.7")),
        (card("Local Area Connection* 10", "192.168.137.1"), card("Wi-Fi", "10.5.6.7")),
        (card("wlan1", "10.42.0.1"), card("wlan0", "10.5.6.7")),
        (card("vEthernet (External)", "10.5.6.7"), card("vEthernet (WSL)", "172.29.64.2")),
        (card("eth0", "10.5.6.7"), card("eth1", "192.168.56.101")),
        (card("eth0", "10.5.6.7"), card("mybridge", "10.0.3.1")),
        (tunnel("tailscale0", "100.101.102.103"), card("eth0", "169.254.12.7")),
    ],
)
def test_the_likelier_of_two_networks_wins(better, worse):
    assert best_in_either_order(better, worse) == better.address


def test_a_machine_on_no_network_has_no_address():
    assert best_address([tunnel("lo", "127.0.0.1"), card("eth0", "169.254.12.7")]) == ""


def test_only_a_server_on_all_interfaces_has_a_room_and_only_on_one_that_is_up(monkeypatch):
    def entries(address, mac=MAC):
        families = {psutil.AF_LINK: mac, AF_INET6: "fe80::1", AF_INET: address}
        return [SimpleNamespace(family=f, address=a, netmask=None) for f, a in families.items()]

    table = {
        "Wi-Fi": entries("172.20.10.2"),
        "Ethernet 2": entries("10.0.0.5", "0A-00-27-00-00-0C"),
        "Ethernet": entries("10.5.6.7"),
    }
    states = {name: SimpleNamespace(isup=name != "Wi-Fi") for name in table}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: table)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    hosts = ["0.0.0.0", "::", "127.0.0.1", "10.0.0.5"]
    assert list(map(room_address, hosts)) == ["10.5.6.7", "10.5.6.7", "", ""]
