"""Writing the steps of a command for a POSIX shell, and for PowerShell."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from typing import Protocol

from dicegrader.text.display import printable


class Shell(Protocol):
    path_separator: str

    def command(self, words: Sequence[str], stdin: str = "") -> str: ...

    def make_folders(self, names: Sequence[str]) -> str: ...

    def write_file(self, name: str, text: str) -> str: ...

    def show_files(self, names: Sequence[str]) -> str: ...

    def chain(self, steps: Sequence[str]) -> str:
        """Each step runs only if the one before it worked."""


class Posix:
    path_separator = ":"

    def command(self, words: Sequence[str], stdin: str = "") -> str:
        quoted = (shlex.quote(word) if printable(word) == word else f'"$({self._printing(word)})"' for word in words)
        return f"{self._printing(stdin)} | " * bool(stdin) + " ".join(quoted)

    def make_folders(self, names: Sequence[str]) -> str:
        return self.command(["mkdir", "-p", *names])

    def write_file(self, name: str, text: str) -> str:
        return f"{self._printing(text)} > {shlex.quote(name)}"

    def show_files(self, names: Sequence[str]) -> str:
        return self.command(["cat", *names])

    def chain(self, steps: Sequence[str]) -> str:
        return " && ".join(steps)

    def _printing(self, text: str) -> str:
        lines = text.removesuffix("\n").split("\n")
        if re.fullmatch(r"-?\d+\n", text):
            return f"echo {lines[0]}"
        if text.endswith("\n") and all(printable(line) == line for line in lines):
            return f"printf '%s\\n' {shlex.join(lines)}"
        return f"printf %b {shlex.quote(''.join(map(self._escaped, text)))}"

    def _escaped(self, character: str) -> str:
        """For printf's %b."""
        if character in "\\\n\t\r":
            return ascii(character)[1:-1]
        if printable(character) == character:
            return character
        return "".join(f"\\0{byte:03o}" for byte in character.encode())


class PowerShell:
    """Version 5.1, which Windows comes with. It has no `&&`, and its `>` writes UTF-16."""

    path_separator = ";"

    def command(self, words: Sequence[str], stdin: str = "") -> str:
        quoted = (word if re.fullmatch(r"[A-Za-z][\w./]*|-[a-z-]*", word) else self._text(word) for word in words)
        feed = self._list(stdin.removesuffix("\n").split("\n")) + " | " if stdin else ""
        encoding = "" if stdin.isascii() else "$OutputEncoding = [Text.UTF8Encoding]::new(); "
        return encoding + feed + " ".join(quoted)

    def make_folders(self, names: Sequence[str]) -> str:
        return f"$null = New-Item -Force -ItemType Directory {self._list(names)}"

    def write_file(self, name: str, text: str) -> str:
        return f"[IO.File]::WriteAllText((Join-Path $PWD {self._text(name)}), {self._text(text)})"

    def show_files(self, names: Sequence[str]) -> str:
        return f"Get-Content -Encoding UTF8 -LiteralPath {self._list(names)}"

    def chain(self, steps: Sequence[str]) -> str:
        first, *rest = steps
        return f"{first}; if ($?) {{ {self.chain(rest)} }}" if rest else first

    def _list(self, texts: Sequence[str]) -> str:
        return ", ".join(map(self._text, texts))

    def _text(self, text: str) -> str:
        # PowerShell takes typographic quotes for plain ones.
        if printable(text) == text and not re.search("['\u2018-\u201b]", text):
            return f"'{text}'"
        return '"' + "".join(map(self._escaped, text)) + '"'

    def _escaped(self, character: str) -> str:
        if character in "\n\t\r":
            return "`" + ascii(character)[2]
        if character in '`$"\u201c\u201d\u201e':
            return "`" + character
        return character if printable(character) == character else f"$([char]::ConvertFromUtf32({ord(character)}))"
