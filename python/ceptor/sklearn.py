"""Recognition with conceptors, as a scikit-learn classifier."""

from __future__ import annotations

import threading
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d, validate_data

from ceptor._errors import InputError
from ceptor._reports import Classification
from ceptor._session import Session
from ceptor._tables import Data, Recordings, Sequences


class _Model:
    """An evidence space that is pickled as its saved model."""

    def __init__(self, theory: str, saved: bytes, threads: int) -> None:
        self._arguments = theory, saved, threads
        self._session = Session(theory, model=saved, threads=threads)
        self._lock = threading.Lock()

    def classify(self, data: Data) -> Classification:
        with self._lock:
            self._session.bind("X", data)
            return self._session.classify("X")

    def __reduce__(self) -> tuple[Any, ...]:
        return _Model, self._arguments


class Recogniser(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Tells classes apart in an evidence space, with calibrated probabilities and no parameter to tune.

    `X` is a matrix with a row for each individual, or `Sequences` or `Recordings`. An array of the shape (individuals,
    time, channels), or a list of arrays (time, channels), is taken for sequences. An individual that was trained on is
    recognised as if it had been left out.

    Args:
        random_state: The seed.
        n_jobs: The most threads that it uses; None or -1 is one for each core.
    """

    def __init__(self, random_state: int = 1, n_jobs: int | None = None) -> None:
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Learn the classes. Individuals that share a value of `groups` are not independent."""
        if _is_series(X):
            individuals, y = _series(X), column_or_1d(y, warn=True)
            self.__dict__.pop("n_features_in_", None)
            self.__dict__.pop("feature_names_in_", None)
        else:
            individuals, y = validate_data(self, X, y, dtype=np.float64)
        check_consistent_length(range(len(individuals)), y, groups)
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise InputError("recognition needs two classes, but `y` has one class or none")
        columns = {"label": labels}
        options = ['features: "x_*"'] if isinstance(individuals, np.ndarray) else []
        theory = _declaration("X", options)
        if groups is not None:
            columns["group"] = np.unique(column_or_1d(groups), return_inverse=True)[1]
            options.append('group: "group"')
        theory += _declaration("training", options) + "space s = evidence(training by label)"
        threads = max(0, self.n_jobs or 0)
        session = Session(theory, {"training": _table(individuals, columns)}, seed=self.random_state, threads=threads)
        self._model = _Model(theory, session.learn().model, threads)
        self.classes_ = classes
        return self

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Return the probability of each of `classes_`, given that the individual is of one of them."""
        report = self._classify(X)
        return report.probabilities[:, np.argsort([int(name) for name in report.classes])]

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the most probable class."""
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def novelty(self, X: Any) -> NDArray[np.float64]:
        """Return how strange each individual is, from 0 to 1. Hardly any member of a class is above 1/2."""
        return np.array([one["stranger"] for one in self._classify(X)["individuals"]], np.float64)

    def _classify(self, X: Any) -> Classification:
        check_is_fitted(self)
        if hasattr(self, "n_features_in_"):
            return self._model.classify(_table(validate_data(self, X, reset=False, dtype=np.float64), {}))
        return self._model.classify(_table(_series(X), {}))


def _is_series(X: Any) -> bool:
    if isinstance(X, list | tuple):
        return len(X) > 0 and np.ndim(X[0]) == 2
    return isinstance(X, Sequences | Recordings) or getattr(X, "ndim", 0) == 3


def _series(X: Any) -> Sequences | Recordings:
    return X if isinstance(X, Sequences | Recordings) else Sequences(X)


def _declaration(name: str, options: list[str]) -> str:
    return f"data {name} with {', '.join(options)}\n" if options else f"data {name}\n"


def _table(individuals: NDArray[np.float64] | Sequences | Recordings, columns: dict[str, Any]) -> Data:
    if isinstance(individuals, np.ndarray):
        return {"x": individuals, **columns}
    return individuals.with_columns(columns or None)
