"""Data from memory. Every table reaches the library as an Arrow stream."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from ceptor import _core
from ceptor._arrays import real_array
from ceptor._errors import InputError


class ArrowStream(Protocol):
    """A table of pandas, Polars, pyarrow, DuckDB or the like."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Columns: TypeAlias = ArrowStream | Mapping[str, Any]


class _Series:
    """An array for each individual, and columns that describe them."""

    def __init__(self, arrays: list[NDArray[Any]], columns: Columns | None) -> None:
        self._arrays = arrays
        self._columns = None if columns is None else arrow_table(columns)

    def __len__(self) -> int:
        return len(self._arrays)

    def with_columns(self, columns: Columns | None) -> Self:
        """Return the same individuals with other columns."""
        other = copy.copy(self)
        _Series.__init__(other, self._arrays, columns)
        return other


class Sequences(_Series):
    """Individuals that are series: an array of the shape (time,) or (time, channels) for each. Lengths may differ.

    `columns` is a table with a row for each, such as `{"label": labels}`.
    """

    def __init__(self, arrays: Iterable[ArrayLike], columns: Columns | None = None) -> None:
        given = (real_array(array, f"sequence {i}", 1, 2) for i, array in enumerate(arrays, 1))
        super().__init__([array[:, None] if array.ndim == 1 else array for array in given], columns)
        self._channels = self._arrays[0].shape[1] if self._arrays else 1
        for i, array in enumerate(self._arrays, 1):
            if array.shape[1] != self._channels:
                raise InputError(
                    f"sequence {i} has {array.shape[1]} channels, but the first has {self._channels}; "
                    "a sequence has the shape (time, channels)"
                )

    def _table(self) -> _core.Table:
        table = core_table(self._columns)
        table.set_sequences(self._arrays, self._channels)
        return table


class Recordings(_Series):
    """Individuals that are sounds: an array of one channel's samples for each, at `rate` Hz, or at a rate for each.

    `columns` is a table with a row for each, such as `{"speaker": names}`.
    """

    def __init__(self, arrays: Iterable[ArrayLike], rate: ArrayLike, columns: Columns | None = None) -> None:
        given = (real_array(array, f"recording {i}", 1) for i, array in enumerate(arrays, 1))
        super().__init__([array.astype(np.float32) for array in given], columns)
        rates = real_array(rate, "`rate`", 0, 1)
        if len(rates) not in (1, len(self._arrays)) or not np.all((rates >= 1) & (rates < 2**31)):
            raise InputError("`rate` is a positive number of Hz, or one for each recording")
        self._rates = [round(one) for one in np.broadcast_to(rates, len(self._arrays))]

    def _table(self) -> _core.Table:
        table = core_table(self._columns)
        table.set_recordings(self._arrays, self._rates)
        return table


Data: TypeAlias = str | os.PathLike[str] | Columns | Sequences | Recordings | list[Any]


@dataclass(frozen=True)
class Source:
    """Data that can be read again, and pickled; a stream could be read only once."""

    content: Path | pa.Table | Sequences | Recordings

    @staticmethod
    def of(name: str, data: Data) -> Source:
        """Take whatever a caller may bind to `name`."""
        try:
            if isinstance(data, str | os.PathLike):
                return Source(Path(data))
            if isinstance(data, Sequences | Recordings):
                return Source(data)
            return Source(Sequences(data) if isinstance(data, list) else arrow_table(data))
        except InputError as error:
            raise InputError(error.message, name) from error

    def for_core(self) -> Path | _core.Table:
        """Return it as the library takes it."""
        if isinstance(self.content, Path):
            return self.content
        if isinstance(self.content, Sequences | Recordings):
            return self.content._table()
        return core_table(self.content)


def core_table(table: pa.Table | None) -> _core.Table:
    """Hand a table to the library, which shares its memory."""
    if table is None:
        return _core.Table()
    if pa.float16() in table.schema.types:
        table = table.cast(pa.schema(f.with_type(pa.float32()) if f.type == pa.float16() else f for f in table.schema))
    return _core.Table.from_stream(table.__arrow_c_stream__())


def arrow_table(columns: Columns) -> pa.Table:
    """Convert to Arrow, with no copy where the layout allows."""
    if isinstance(columns, pa.Table):
        return columns
    try:
        if isinstance(columns, Mapping):
            named = [pair for name, values in columns.items() for pair in _arrow_columns(str(name), values)]
            return pa.Table.from_arrays([array for _, array in named], [name for name, _ in named])
        if hasattr(columns, "__arrow_c_stream__"):
            return pa.RecordBatchReader.from_stream(columns).read_all()
    except InputError:
        raise
    except (ValueError, pa.ArrowTypeError, pa.ArrowNotImplementedError) as error:
        raise InputError("; ".join(map(str, error.args))) from error
    raise TypeError(f"a table is a data frame, a dict of arrays or a path, not {type(columns).__name__}")


def _arrow_columns(name: str, values: Any) -> list[tuple[str, pa.Array | pa.ChunkedArray]]:
    """Return a column, or for a matrix the columns NAME_0, NAME_1 and so on."""
    if isinstance(values, str | bytes | Mapping | set) or not hasattr(values, "__len__"):
        raise InputError(f"column `{name}` must be an array or a list, not {type(values).__name__}")
    try:
        if getattr(values, "ndim", 1) == 2:
            matrix = np.asfortranarray(values) if not np.ma.isMaskedArray(values) else values
            return [(f"{name}_{k}", pa.array(matrix[:, k])) for k in range(matrix.shape[1])]
        if hasattr(values, "__arrow_c_stream__"):
            return [(name, pa.chunked_array(values))]
        if isinstance(values, list | tuple | range | pa.Array):
            return [(name, pa.array(values, from_pandas=True))]
        return [(name, pa.array(np.asanyarray(values), from_pandas=np.asanyarray(values).dtype == object))]
    except (pa.ArrowException, OverflowError) as error:
        raise InputError(f"column `{name}`: {error}") from error
