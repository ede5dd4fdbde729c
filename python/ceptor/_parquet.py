"""Parquet files and folders, read through pyarrow: only the columns that are used, and a part at a time."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import pyarrow as pa

from ceptor import _core
from ceptor._errors import InputError
from ceptor._tables import core_table

Select: TypeAlias = Callable[[list[str]], list[str]]
Reader: TypeAlias = Callable[[Path, Select], _core.Table | None]

ROWS_IN_A_PART = 1 << 20
"""Row groups are read together up to this size."""


@dataclass(frozen=True)
class Part:
    """Consecutive row groups of one file."""

    fragment: Any
    rows: int


@dataclass(frozen=True)
class ParquetTable:
    """The layout of a file or a folder. It holds no cells, so it is cheap to send to a worker."""

    schema: pa.Schema
    parts: Sequence[Part]

    @staticmethod
    def open(path: Path) -> ParquetTable | None:
        """Read the footers, or return None if the path is not Parquet."""
        with _blaming(path):
            files = _files(path)
        if not files:
            return None
        import pyarrow.dataset  # It takes longer to import than a small check takes to run.

        with _blaming(path):
            folders = {"partitioning": "hive", "partition_base_dir": str(path.absolute())} if path.is_dir() else {}
            local = [str(file.absolute()) for file in files]
            dataset = pyarrow.dataset.dataset(local, format="parquet", **folders)
            fragments = list(dataset.get_fragments())
        schemas: list[pa.Schema] = []
        parts: list[Part] = []
        for file, fragment in zip(files, fragments, strict=True):
            with _blaming(file):
                schemas.append(fragment.physical_schema)
                parts += _parts(fragment)
        with _blaming(path):
            return ParquetTable(pa.unify_schemas([dataset.schema, *schemas], promote_options="permissive"), parts)

    @property
    def rows(self) -> int:
        """How many there are in all."""
        return sum(part.rows for part in self.parts)

    def pieces(self, count: int) -> list[ParquetTable]:
        """Cut it into at most `count` runs of parts."""
        count = min(count, len(self.parts))
        ends = [len(self.parts) * i // count for i in range(count + 1)]
        return [replace(self, parts=self.parts[ends[i] : ends[i + 1]]) for i in range(count)]

    def table(self, select: Select) -> _core.Table:
        """Return a table of the selected columns. With several parts, each is read when it is needed."""
        # With no column at all, the rows could not be counted.
        names = select(self.schema.names) or self.schema.names[:1]

        def load(index: int) -> _core.Table:
            fragment = self.parts[index].fragment
            with _blaming(fragment.path):
                return core_table(fragment.to_table(self.schema, columns=names, batch_size=ROWS_IN_A_PART))

        if not self.parts:
            return core_table(self.schema.empty_table().select(names))
        if len(self.parts) == 1:
            return load(0)
        return _core.Table.from_parts(names, [part.rows for part in self.parts], load)


def read(path: Path, select: Select) -> _core.Table | None:
    """Read a path for the library, or return None if it is not Parquet."""
    layout = ParquetTable.open(path)
    return None if layout is None else layout.table(select)


def _files(path: Path) -> list[Path]:
    """List a folder's files in natural order. Writers keep their own records under names that start with _ or a dot."""
    if not path.is_dir():
        return [path] if path.is_file() and _is_parquet(path) else []
    inside = (file.relative_to(path) for file in path.rglob("*") if not file.is_dir())
    files = [path / file for file in inside if not any(_is_record(name) for name in file.parts)]
    if not any(_is_parquet(file) for file in files):
        raise InputError("a folder must hold Parquet files, but this one has none", str(path))
    return sorted(files, key=lambda file: [_natural_key(name) for name in file.parts])


def _is_record(name: str) -> bool:
    return name.startswith(("_", ".")) and "=" not in name


def _is_parquet(file: Path) -> bool:
    if file.suffix.lower() in (".parquet", ".parq", ".pq"):
        return True
    with suppress(OSError), file.open("rb") as stream:
        return stream.read(5) == b"PAR1\x15"  # The mark, and the first byte of a page's header.
    return False


def _natural_key(name: str) -> tuple[list[int | str], str]:
    return [int(piece) if i % 2 else piece for i, piece in enumerate(re.split(r"(\d+)", name))], name


def _parts(fragment: Any) -> Iterator[Part]:
    groups: list[int] = []
    rows = 0
    for group in fragment.row_groups:
        if rows and rows + group.num_rows > ROWS_IN_A_PART:
            yield Part(fragment.subset(row_group_ids=groups), rows)
            groups, rows = [], 0
        groups.append(group.id)
        rows += group.num_rows
    if rows:
        yield Part(fragment.subset(row_group_ids=groups), rows)


@contextmanager
def _blaming(path: Path | str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"this can't be read as Parquet: {error}", str(path)) from error
