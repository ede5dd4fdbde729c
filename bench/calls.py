"""What a call from Python costs, on 100 rows and with the theory loaded."""

import timeit
from collections.abc import Callable

import numpy as np

import ceptor

THEORY = 'data d\npredicates = columns(d, "s_*")\naxiom rule: forall x in d: a(x) and b(x) -> c(x)'

scores = dict(zip(["s_a", "s_b", "s_c"], np.random.default_rng(1).random((3, 100)), strict=True))
session = ceptor.Session(THEORY, {"d": scores})


def bind_and_check() -> list[ceptor.Finding]:
    session.bind("d", scores)
    return session.check().results


calls: dict[str, Callable[[], object]] = {"check": session.check, "bind, check and results": bind_and_check}
for name, call in calls.items():
    print(f"{name}: {min(timeit.repeat(call, number=50, repeat=10)) / 50 * 1e6:.0f} µs")
