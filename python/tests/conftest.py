import os
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

ROOT = Path(__file__).parents[2]

RULES = """data d
predicates = columns(d, "s_*")
logic goedel
axiom first: forall x in d: a(x) -> b(x)
axiom second: forall x in d: a(x) and b(x) -> c(x)
axiom always: forall[mean] x in d: a(x) or not a(x)
"""

COMMAND = [sys.executable, "-m", "ceptor"]
NATIVE_PROGRAM = os.environ.get("CEPTOR_PROGRAM", str(ROOT / "build" / "ceptor"))


@pytest.fixture
def scores() -> pa.Table:
    values = np.random.default_rng(1).random((3, 240))
    return pa.table({f"s_{name}": column for name, column in zip("abc", values, strict=True)})


def failing_rows(scores: pa.Table) -> list[list[int]]:
    """For each axiom of RULES, counted from 1."""
    a, b, c = (scores[f"s_{name}"].to_numpy() > 0.5 for name in "abc")
    return [(np.flatnonzero(rows) + 1).tolist() for rows in (a & ~b, a & b & ~c)] + [[]]


def failing_counts(scores: pa.Table) -> list[int]:
    return [len(rows) for rows in failing_rows(scores)]
