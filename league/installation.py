"""This copy of Upcard: where it keeps its data, and how the room's phones reach it."""

import ipaddress
import os
import secrets
from functools import cache
from pathlib import Path

import ifaddr
import platformdirs

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "wg")


def data_folder() -> Path:
    chosen = os.environ.get("UPCARD_DATA")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_data_path("upcard", appauthor=False)


def switch_to_demo() -> None:
    """Point this process at the demo's own folder, and away from any real database."""
    os.environ["UPCARD_DATA"] = str(data_folder() / "demo")
    os.environ["UPCARD_DEMO"] = "1"
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)


def make_data_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key(folder: Path) -> str:
    """The key in `folder`, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        make_data_folder(folder)
        draft = folder / f"secret-key.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        draft.replace(path)
    return path.read_text().strip()


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest Wi-Fi one first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in name
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = ipaddress.ip_address(ip.ip)
                if not (address.is_loopback or address.is_link_local):
                    found.append((virtual, not ip.ip.startswith("192.168."), ip.ip))
    return [address for *_, address in sorted(found)]
