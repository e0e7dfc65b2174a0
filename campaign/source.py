"""A file or a paste, within the limits, and its text."""

import codecs
import re
import sys
from pathlib import Path
from typing import IO, Any, NamedTuple

from campaign import limits
from campaign.refusal import Refusal

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Source(NamedTuple):
    name: str
    data: bytes

    @classmethod
    def read(cls, name: str, file: IO[Any]) -> "Source":
        return cls(name, file.read(limits.FILE_BYTES + 1)).within_limit()

    @classmethod
    def at(cls, path: str) -> "Source":
        """`-` is standard input."""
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
        """By its byte-order mark, else as UTF-8, else as Windows-1252. Detectors misread short files."""
        data = self.data
        encodings = [name for mark, name in MARKS if data.startswith(mark)][:1] or ["utf-8", "cp1252"]
        if len(encodings) > 1 and data[:400].count(0) > len(data[:400]) / 3:
            encodings = ["utf-16-le" if data[1:400:2].count(0) > data[:400:2].count(0) else "utf-16-be"]
        for encoding in encodings:
            try:
                text = data.decode(encoding)
            except UnicodeDecodeError as error:
                failed = error
                if encoding == "utf-8" and not data[: error.start].isascii():
                    break  # It began as UTF-8, so it is damaged or cut, and not Windows-1252.
                continue
            if "\x00" in text:
                raise self.refusal("this is not a text file. Save it as CSV, xlsx, ods or plain text.")
            # Text copied from a chat or a README may come inside a code fence.
            return re.sub(r"(?m)^```[a-z]*(?=\r?$)", "", text.rstrip("\x1a"))
        line = data[: failed.start].count(b"\n") + 1
        raise self.refusal(f"line {line} is damaged, cut short, or not text. Save the file again as UTF-8.")

    def lines(self) -> list[str]:
        lines = re.split(r"\r\n|[\r\n\u2028\x85]", self.text().rstrip(), maxsplit=limits.ROWS)
        if len(lines) > limits.ROWS:
            raise self.too_long()
        return lines

    def too_long(self) -> Refusal:
        return self.refusal(f"a file can have at most {limits.ROWS:,} rows or lines.", "limit")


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
