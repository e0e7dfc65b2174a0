"""Templates, stylesheets and scripts stay readable. Their formatters leave some long lines unbroken."""

import pytest

from tests.support.process import ROOT

LONG, TOO_LONG = 120, 220
FILES = {
    "templates": "templates/**/*.*",
    "stylesheets": "campaign/static/**/*.css",
    "scripts": "campaign/static/**/*.js",
}


def line_lengths(pattern):
    """The length of each line, by its file and number."""
    return {
        f"{path.relative_to(ROOT)}:{number}": len(line)
        for path in ROOT.glob(pattern)
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    }


@pytest.mark.parametrize("pattern", FILES.values(), ids=FILES)
def test_few_lines_are_long_and_none_is_too_long(pattern):
    lengths = line_lengths(pattern)
    assert lengths, f"No file matches {pattern}"
    assert [place for place, length in lengths.items() if length > TOO_LONG] == []
    long_lines = [place for place, length in lengths.items() if length > LONG]
    assert len(long_lines) < 0.02 * len(lengths), long_lines
