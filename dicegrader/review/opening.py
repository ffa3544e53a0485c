"""Opening the page in the instructor's browser, without showing other users the key that changes grades."""

from __future__ import annotations

import os
import platform
import secrets
import shutil
import subprocess
import sys
import webbrowser
from pathlib import Path
from threading import Lock


class Ticket:
    """Stands in for the key on the browser's command line, which other users can read. It is good once."""

    def __init__(self) -> None:
        self.code = secrets.token_urlsafe(24)
        self._unused = Lock()

    def admits(self, code: str, client_port: int) -> bool:
        is_genuine = secrets.compare_digest(ascii(code), ascii(self.code))
        return is_genuine and _is_our_user(client_port) and self._unused.acquire(blocking=False)


def open_in_browser(address: str) -> None:
    if _is_wsl() and "BROWSER" not in os.environ and (windows := shutil.which("explorer.exe")):
        subprocess.run([windows, address], check=False)
    else:
        webbrowser.open(address)


def _is_wsl() -> bool:
    return "microsoft" in platform.release().lower() or "WSL_DISTRO_NAME" in os.environ


def _is_our_user(client_port: int) -> bool:
    """Whether the connection from that port is this user's, on a Linux machine that others may share.

    macOS and Windows hand the address over in private. Under WSL the connection comes from a relay.
    """
    if sys.platform != "linux" or _is_wsl():
        return True
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6")]
    rows = (line.split() for table in tables if table.exists() for line in table.read_text().splitlines()[1:])
    # The columns are the local address, the state (01 is established) and the owner.
    owners = {int(row[7]) for row in rows if row[1].endswith(f":{client_port:04X}") and row[3] == "01"}
    return owners == {os.getuid()}
