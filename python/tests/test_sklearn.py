from collections.abc import Callable

import numpy as np
from sklearn.utils.estimator_checks import parametrize_with_checks

from ceptor.sklearn import Recogniser


@parametrize_with_checks([Recogniser()])  # type: ignore[untyped-decorator]
def test_it_follows_the_conventions(estimator: Recogniser, check: Callable[[Recogniser], None]) -> None:
    check(estimator)


def test_probabilities_are_in_the_order_of_the_classes() -> None:
    rng = np.random.default_rng(1)
    labels = np.tile(np.arange(12)[::-1], 8)
    fitted = Recogniser().fit(rng.normal(size=(96, 12)) + 10 * np.eye(12)[labels], labels, groups=np.arange(96) // 24)
    assert fitted.predict_proba(10 * np.eye(12)).argmax(axis=1).tolist() == list(range(12))
    member, stranger = fitted.novelty([10 * np.eye(12)[0], np.full(12, -40)])
    assert member < 0.5 < stranger


def test_sequences_of_any_length_are_told_apart() -> None:
    rng = np.random.default_rng(1)
    kinds = ["slow", "fast"] * 10
    steps = [np.arange(rng.integers(30, 40))[:, None] * (0.2 if kind == "slow" else 1.3) for kind in kinds]
    waves = [np.sin(step + rng.random()) for step in steps]
    assert Recogniser().fit(waves[:14], kinds[:14]).predict(waves[14:]).tolist() == kinds[14:]
