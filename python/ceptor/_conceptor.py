"""Conceptors as values."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ceptor import _core
from ceptor._arrays import real_array
from ceptor._errors import InputError


class Conceptor:
    """A symmetric matrix with eigenvalues in [0, 1]. It never changes.

    `Conceptor(values)` takes the matrix, or the weights of a diagonal one, and `numpy.asarray` gives the matrix.
    `~`, `&` and `|` are Jaeger's operations. `a <= b` says that b - a has no eigenvalue below -1e-9, so most pairs are
    unordered. `c @ x` and `x @ c` are the matrix products.
    """

    __slots__ = ("_value",)
    __array_priority__ = 1  # So that `array @ conceptor` comes here.

    def __init__(self, values: ArrayLike) -> None:
        array = real_array(values, "a conceptor", 1, 2)
        self._value = _core.Conceptor.from_weights(array) if array.ndim == 1 else _core.Conceptor.from_matrix(array)

    @staticmethod
    def _of(value: _core.Conceptor) -> Conceptor:
        conceptor = object.__new__(Conceptor)
        conceptor._value = value
        return conceptor

    @staticmethod
    def learn(
        states: ArrayLike, aperture: float | None = None, *, shape: Literal["matrix", "diagonal"] = "matrix"
    ) -> Conceptor:
        """Learn R (R + I / aperture²)⁻¹, where R is the correlation matrix of the rows of `states`, or its diagonal.

        With no aperture, takes the one in [1, 256] at which the conceptor is most sensitive to its data.
        """
        if shape not in ("matrix", "diagonal"):
            raise InputError(f"`shape` is matrix or diagonal, not `{shape}`")
        return Conceptor._of(_core.Conceptor.learn(real_array(states, "`states`", 2), aperture, shape == "diagonal"))

    @property
    def dimension(self) -> int:
        """The length of the vectors that it applies to."""
        return self._value.dimension()

    @property
    def is_diagonal(self) -> bool:
        """Whether it is kept as weights alone."""
        return self._value.is_diagonal()

    @property
    def weights(self) -> NDArray[np.float64]:
        """The diagonal."""
        return self._value.weights()

    @property
    def quota(self) -> float:
        """The share of the space that it takes: the mean eigenvalue."""
        return self._value.quota()

    def phi(self, factor: float) -> Conceptor:
        """Multiply the aperture by a factor, which may be 0 or infinite."""
        return Conceptor._of(self._value.phi(factor))

    def similarity(self, other: Conceptor) -> float:
        """Return tr(AB) / (|A| |B|) in the Frobenius norm, or 0 if either is 0."""
        return self._value.similarity(other._value)

    def apply(self, vectors: ArrayLike) -> NDArray[np.float64]:
        """Return Cx for a vector x, or for each row x."""
        array = self._vectors(vectors)
        return self._value.apply(np.atleast_2d(array)).reshape(array.shape)

    def evidence(self, vectors: ArrayLike) -> NDArray[np.float64]:
        """Return x'Cx for a vector x, or for each row x."""
        array = self._vectors(vectors)
        return self._value.evidence(np.atleast_2d(array)).reshape(array.shape[:-1])

    def _vectors(self, vectors: ArrayLike) -> NDArray[np.float64]:
        array = real_array(vectors, "`vectors`", 1, 2)
        if array.shape[-1] != self.dimension:
            raise InputError(f"the conceptor has {self.dimension} dimensions, but the vectors have {array.shape[-1]}")
        return array

    def __matmul__(self, columns: ArrayLike) -> NDArray[np.float64]:
        return self.apply(np.transpose(columns)).T

    def __rmatmul__(self, rows: ArrayLike) -> NDArray[np.float64]:
        return self.apply(rows)

    def __invert__(self) -> Conceptor:
        return Conceptor._of(self._value.negation())

    def __and__(self, other: Conceptor) -> Conceptor:
        if not isinstance(other, Conceptor):
            return NotImplemented
        return Conceptor._of(self._value.conjunction(other._value))

    def __or__(self, other: Conceptor) -> Conceptor:
        if not isinstance(other, Conceptor):
            return NotImplemented
        return Conceptor._of(self._value.disjunction(other._value))

    def __eq__(self, other: object) -> bool:
        return self._value.equals(other._value) if isinstance(other, Conceptor) else NotImplemented

    def __le__(self, other: Conceptor) -> bool:
        return self._value.is_within(other._value) if isinstance(other, Conceptor) else NotImplemented

    def __lt__(self, other: Conceptor) -> bool:
        return self <= other and self != other

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a conceptor's matrix is computed, so it can't be had without a copy")
        return np.asarray(self._value.matrix().reshape(self.dimension, -1), dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return Conceptor, (self.weights if self.is_diagonal else np.asarray(self),)

    def __repr__(self) -> str:
        shape = "diagonal" if self.is_diagonal else "matrix"
        return f"<Conceptor: {shape}, dimension {self.dimension}, quota {self.quota:.3g}>"
