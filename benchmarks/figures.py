"""One measured figure beside its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    """A measurement and the most that it may be. It prints as a row of a Markdown table."""

    work: str
    measured: float
    target: float
    unit: str = "× floor"

    def __str__(self) -> str:
        verdict = "met" if self.measured <= self.target else "MISSED"
        return f"| {self.work} | {self.rounded} | {self.target:g} {self.unit} | {verdict} |"

    @property
    def rounded(self) -> str:
        if self.measured >= 100 or self.unit == "queries":
            return f"{self.measured:,.0f}"
        return f"{self.measured:.2f}" if self.measured < 3 else f"{self.measured:.1f}"


HEADER = "| Work | Measured | At most | |\n|---|---:|---|---|"
