"""A file or a paste, within the limits, and its text."""

import codecs
import re
import sys
from pathlib import Path
from typing import IO, NamedTuple

from campaign import limits
from campaign.refusal import Refusal

# Byte-order marks and their encodings. UTF-32 is first, because its mark starts with that of UTF-16.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Text copied from a chat or a README may come inside a Markdown code fence.
CODE_FENCE = re.compile(r"^```[a-z]*(?=\r?$)", re.MULTILINE)
DOS_END_OF_FILE = "\x1a"


class Source(NamedTuple):
    """The bytes of a file or a paste, and the name by which messages call it."""

    name: str
    data: bytes
    # The one sheet of a workbook to read, if someone has chosen it.
    sheet: str = ""

    @classmethod
    def read(cls, name: str, file: IO[bytes]) -> "Source":
        return cls(name, file.read(limits.FILE_BYTES + 1)).within_limit()

    @classmethod
    def at(cls, path: str) -> "Source":
        """The file at a path, or standard input for `-`."""
        if path == "-":
            return cls.read("standard input", sys.stdin.buffer)
        with Path(path).open("rb") as file:
            return cls.read(Path(path).name, file)

    def within_limit(self) -> "Source":
        if len(self.data) > limits.FILE_BYTES:
            raise self.refusal(f"a file can be at most {limits.FILE_BYTES // 1024**2} MB.", "limit")
        return self

    def refusal(self, cause: str, code: str = "unreadable") -> Refusal:
        return Refusal(code, f"{self.name}: {cause}")

    def text(self) -> str:
        """The source as text. Refuses one that is damaged, or is not text."""
        text = self._decoded()
        if "\x00" in text:
            raise self.refusal("this is not a text file. Save it as CSV, xlsx, ods or plain text.")
        return CODE_FENCE.sub("", text.rstrip(DOS_END_OF_FILE))

    def _decoded(self) -> str:
        for encoding in _likely_encodings(self.data):
            try:
                return self.data.decode(encoding)
            except UnicodeDecodeError as error:
                readable = self.data[: error.start]
            if encoding == "utf-8" and not readable.isascii():
                break  # It began as UTF-8, so it is damaged or cut, and not Windows-1252.
        line = readable.count(b"\n") + 1
        raise self.refusal(f"line {line} is damaged, cut short, or not text. Save the file again as UTF-8.")

    def lines(self) -> list[str]:
        lines = re.split(r"\r\n|[\r\n\u2028\x85]", self.text().rstrip(), maxsplit=limits.ROWS)
        if len(lines) > limits.ROWS:
            raise self.too_long()
        return lines

    def too_long(self) -> Refusal:
        return self.refusal(f"a file can have at most {limits.ROWS:,} rows or lines.", "limit")


def _likely_encodings(data: bytes) -> list[str]:
    """The encodings to try, in order. No detector is used: they misread short files."""
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return [encoding]
    # In UTF-16, every other byte of Latin text is zero.
    opening = data[:400]
    if opening.count(0) > len(opening) / 3:
        little_endian = opening[1::2].count(0) > opening[::2].count(0)
        return ["utf-16-le" if little_endian else "utf-16-be"]
    return ["utf-8", "cp1252"]


class FileProblem(NamedTuple):
    """Something wrong at one place in a file."""

    line: int
    place: str
    refusal: Refusal

    def __str__(self) -> str:
        return f"{self.place}: {self.refusal.message}"


class FileProblems(Refusal):
    """All that is wrong with a file, told at once."""

    SHOWN = 30

    def __init__(self, source: Source, problems: list[FileProblem]) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)
        lines = [
            f"{source.name}, {problem} [{problem.refusal.code}]" for problem in self.problems[: self.SHOWN]
        ]
        if len(problems) > self.SHOWN:
            lines.append(f"…and {len(problems) - self.SHOWN:,} more.")
        super().__init__("not-imported", "\n".join([*lines, "Nothing was imported."]))
