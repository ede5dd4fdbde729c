"""Arrays of real numbers, as the library takes them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ceptor._errors import InputError


def real_array(values: ArrayLike, what: str, *dimensions: int) -> NDArray[np.float64]:
    """Convert to doubles in C order. Refuses what would lose something: complex numbers, text and a mask."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"{what} is no array: {error}") from error
    if array.dtype.kind not in "biuf":
        raise InputError(f"{what} must hold real numbers, not {array.dtype}")
    if np.ma.is_masked(values):
        raise InputError(f"{what} has masked values")
    if array.ndim not in dimensions:
        raise InputError(f"{what} must have {' or '.join(map(str, dimensions))} axes, but has the shape {array.shape}")
    return np.ascontiguousarray(array, np.float64)
