import json
import subprocess
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import COMMAND, NATIVE_PROGRAM, RULES, failing_counts, failing_rows

import ceptor
from ceptor import _parquet


def test_a_folder_is_its_files_in_natural_order(scores: pa.Table, tmp_path: Path) -> None:
    for i in range(12):
        pq.write_table(scores.slice(20 * i, 20), tmp_path / f"part.{i}.parquet")
    pq.write_table(scores.slice(0, 0), tmp_path / "empty.parquet")
    (tmp_path / "_SUCCESS").touch()
    failures = ceptor.Session(RULES, {"d": tmp_path}).check(only="first").failures()
    assert sorted(map(int, failures["x"].to_pylist())) == failing_rows(scores)[0]


def test_a_large_file_is_read_in_parts(scores: pa.Table, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_parquet, "ROWS_IN_A_PART", 100)
    pq.write_table(scores, tmp_path / "d.parquet", row_group_size=45)
    layout = _parquet.ParquetTable.open(tmp_path / "d.parquet")
    assert layout
    assert [part.rows for part in layout.parts] == [90, 90, 60]
    report = ceptor.Session(RULES.replace("data d", 'data d = "d.parquet"'), folder=tmp_path).check()
    assert [one.failing for one in report.results] == failing_counts(scores)


def test_subfolders_are_columns(scores: pa.Table, tmp_path: Path) -> None:
    pq.write_to_dataset(scores.append_column("day", pa.array([1] * 60 + [2] * 180)), tmp_path, ["day"])
    assert float(ceptor.Session("data d", {"d": tmp_path}).evaluate("forall[mean] x in d: x.day = 1")) == 0.25


def test_an_unused_column_is_not_read(scores: pa.Table, tmp_path: Path) -> None:
    path = tmp_path / "d.parquet"
    pq.write_table(scores.append_column("other", scores["s_a"]), path, use_dictionary=False)
    with path.open("r+b") as file:
        file.seek(pq.read_metadata(path).row_group(0).column(3).data_page_offset)
        file.write(b"\xff" * 20)
    assert [one.failing for one in ceptor.Session(RULES, {"d": path}).check().results] == failing_counts(scores)
    with pytest.raises(ceptor.InputError, match="as Parquet"):
        ceptor.Session(RULES + "axiom more: forall x in d: x.other < 2", {"d": path}).check()


def test_no_file_of_a_folder_is_passed_over_in_silence(scores: pa.Table, tmp_path: Path) -> None:
    pq.write_table(scores, tmp_path / "1.parquet")
    pq.write_table(scores.drop_columns("s_b"), tmp_path / "2.parquet")
    with pytest.raises(ceptor.InputError, match="s_b"):
        ceptor.Session(RULES, {"d": tmp_path}).check()
    (tmp_path / "2.parquet").write_text("cut short")
    with pytest.raises(ceptor.InputError) as raised:
        ceptor.Session(RULES, {"d": tmp_path}).check()
    assert raised.value.file == str(tmp_path / "2.parquet")


def test_the_command_reads_parquet_and_the_native_program_points_to_it(scores: pa.Table, tmp_path: Path) -> None:
    (tmp_path / "t.cpt").write_text(RULES)
    pq.write_table(scores, tmp_path / "d.parquet")
    arguments = ["check", "t.cpt", "--data", "d=d.parquet", "--format", "json"]
    ours, native = (
        subprocess.run([*program, *arguments], cwd=tmp_path, capture_output=True, text=True)
        for program in (COMMAND, [NATIVE_PROGRAM])
    )
    assert [one["failing"] for one in json.loads(ours.stdout)["results"]] == failing_counts(scores)
    assert (ours.returncode, native.returncode) == (1, 2)
    assert "Python package" in native.stderr
