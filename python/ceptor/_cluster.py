"""Spreads the library's shards over a Dask cluster. Workers return bytes, which the library merges."""

from __future__ import annotations

import pickle
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from ceptor import _core, _parquet
from ceptor._errors import InputError
from ceptor._inputs import CheckOptions, Inputs

if TYPE_CHECKING:
    from distributed import Client

SHARDS_FOR_EACH_THREAD = 4
"""Enough to even out the load, and to lose little with a worker."""


@dataclass(frozen=True)
class Job:
    """What all shards share."""

    inputs: Inputs
    options: CheckOptions
    count: int
    folder: Path | None
    """The caller's working directory, if some path is relative to it."""


@dataclass(frozen=True)
class Piece:
    """The rows of some Parquet data that one shard reads."""

    data: str
    path: Path
    layout: _parquet.ParquetTable
    rows_before: int

    def read(self, path: Path, select: _parquet.Select) -> _core.Table | None:
        """Stand in for the whole of that data."""
        return self.layout.table(select) if path == self.path else _parquet.read(path, select)


def check_on(client: Client, session: _core.Session, inputs: Inputs, options: CheckOptions) -> _core.Result:
    """Check on the workers. Learning is done here, once, so that all of them have the same model to the last bit."""
    count = SHARDS_FOR_EACH_THREAD * max(1, sum(client.nthreads().values()))
    # A baseline's row numbers are tied to a hash of all the data, which a piece can't work out.
    cut = [] if options.baseline else _pieces(session, count)
    pieces: list[Piece | None] = [*cut] or [None] * count
    files = [*session.files(), *([Path(options.baseline)] if options.baseline else [])]
    folder = None if all(file.is_absolute() for file in files) else Path.cwd()
    job = Job(replace(inputs, model=_model(session) or inputs.model, threads=1), options, len(pieces), folder)
    # As a task, and not as scattered data, the job can be made again when a worker dies.
    shared = client.submit(pickle.loads, pickle.dumps(job), pure=False)
    shards = [client.submit(_check_shard, shared, i, piece, pure=False) for i, piece in enumerate(pieces, 1)]
    try:
        # In order, so that the error is the one that a single process would meet first.
        return session.merge([shard.result() for shard in shards], inputs.paths())
    finally:
        client.cancel([shared, *shards])


def _model(session: _core.Session) -> bytes | None:
    try:
        return session.learn().saved()
    except InputError as error:
        if error.message.startswith("there is nothing to learn"):
            return None
        raise


def _pieces(session: _core.Session, count: int) -> list[Piece]:
    """Cut up the largest Parquet data that can be checked piece by piece, if there is any."""
    found = [(name, path, _parquet.ParquetTable.open(path)) for name, path in session.splittable().items() if path.name]
    candidates = [(name, path, layout) for name, path, layout in found if layout and len(layout.parts) > 1]
    if not candidates:
        return []
    name, path, whole = max(candidates, key=lambda candidate: candidate[2].rows)
    layouts = whole.pieces(count)
    starts = accumulate((layout.rows for layout in layouts), initial=0)
    return [Piece(name, path, layout, start) for layout, start in zip(layouts, starts, strict=False)]


def _check_shard(job: Job, index: int, piece: Piece | None) -> bytes:
    if job.folder not in (None, Path.cwd()):
        raise InputError(f"a worker runs in {Path.cwd()}, not in {job.folder}; give the session absolute paths")
    options = _core.CheckOptions(*job.options)
    if piece is None:
        return job.inputs.open().check_part(options, index, job.count, "", 0)
    try:
        return job.inputs.open(piece.read).check_part(options, index, job.count, piece.data, piece.rows_before)
    except InputError as error:
        if not (piece.rows_before and error.line and error.file == str(piece.path)):
            raise
        note = f"A worker found this. A row's number inside this message counts from 1 at row {piece.rows_before + 1}."
        raise InputError(f"{error.message}\n{note}", error.file, piece.rows_before + error.line) from None
