import gc
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from conftest import RULES, failing_counts

import ceptor

FORMS: dict[str, Callable[[pa.Table], Any]] = {
    "arrow": lambda table: table,
    "chunks": lambda table: pa.concat_tables([table.slice(0, 7), table.slice(7)]),
    "stream": lambda table: table.to_reader(50),
    "pandas": lambda table: table.to_pandas().set_axis(range(500, 20, -2)),
    "polars": pl.DataFrame,
    "arrays": lambda table: {name: table[name].to_numpy().astype(np.float32) for name in table.column_names},
    "strided": lambda table: {name: table[name].to_numpy().repeat(2)[::2] for name in table.column_names},
    "series": lambda table: dict(table.to_pandas().items()),
    "halves": lambda table: {name: table[name].to_numpy().astype(np.float16) for name in table.column_names},
    "lists": lambda table: table.to_pydict(),
    "unused": lambda table: table.append_column("nested", pa.array([[1]] * len(table))),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_table_gives_numpys_counts(scores: pa.Table, form: str) -> None:
    report = ceptor.Session(RULES, {"d": FORMS[form](scores)}).check()
    assert [one.failing for one in report.results] == failing_counts(scores)


def test_an_array_is_borrowed_for_as_long_as_it_is_needed() -> None:
    values = np.full(100, 0.25)
    alive = weakref.ref(values)
    session = ceptor.Session('data d\npredicates = columns(d, "s_*")', {"d": {"s_a": values}})
    values[:] = 0.75
    del values
    assert float(session.evaluate("forall x in d: a(x)")) == 0.75
    del session
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("column", [[0.5, None], np.array([0.5, np.nan]), np.ma.masked_equal([0.5, 1.0], 1.0)])
def test_a_missing_cell_is_refused_with_its_row(column: Any) -> None:
    with pytest.raises(ceptor.InputError) as raised:
        ceptor.Session(RULES, {"d": {"s_a": column, "s_b": [1, 1], "s_c": [1, 1]}}).check()
    assert (raised.value.file, raised.value.line) == ("d", 2)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"a": [1, 2], "b": [1]}, "length"),
        ({"a": [1, "x"]}, "column `a`"),
        ({"a": np.array([1j])}, "column `a`"),
        ({"a": "text"}, "an array or a list"),
        ([np.zeros((5, 2)), np.zeros((5, 3))], "sequence 2 has 3 channels"),
    ],
)
def test_a_bad_table_is_refused_by_name(table: Any, message: str) -> None:
    with pytest.raises(ceptor.InputError, match=f"^d: .*{message}"):
        ceptor.Session("data d", {"d": table})


def test_recordings_are_recognised() -> None:
    rng = np.random.default_rng(1)
    pitches = [300, 1200] * 6
    time = np.arange(1600) / 8000
    tones = [np.sin(2 * np.pi * pitch * time) * np.hanning(1600) + rng.normal(0, 0.02, 1600) for pitch in pitches]
    theory = "data d\nspace s = evidence(d by pitch) with code: points"
    report = ceptor.Session(theory, {"d": ceptor.Recordings(tones, 8000, {"pitch": pitches})}).classify("d")
    assert report.to_arrow()["class"].to_pylist() == [str(pitch) for pitch in pitches]
