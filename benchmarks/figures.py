"""One measured figure beside its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: float
    target: float
    unit: str = "× floor"

    def __str__(self) -> str:
        verdict = "met" if self.measured <= self.target else "MISSED"
        shown = (
            f"{self.measured:,.0f}"
            if self.measured >= 100 or self.unit == "queries"
            else f"{self.measured:.2f}"
            if self.measured < 3
            else f"{self.measured:.1f}"
        )
        return f"| {self.work} | {shown} | {self.target:g} {self.unit} | {verdict} |"


HEADER = "| Work | Measured | At most | |\n|---|---:|---|---|"
