import os
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import RULES
from distributed import Client, LocalCluster

import ceptor
from ceptor import _cluster

PAIRS = RULES + "axiom pairs: forall[mean] x, y in d: a(x) and b(y) -> c(x)\n"
LEARNED = """data d with features: "s_*"
predicate High = rwtn(x in d: x.s_a > 0.5)
axiom alike: forall[mean] x, y in d: High(x) and x.s_a < y.s_a -> High(y)
"""


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as connected:
        yield connected


@pytest.fixture
def parts(scores: pa.Table, tmp_path: Path) -> Path:
    (folder := tmp_path / "parts").mkdir()
    for i in range(12):
        pq.write_table(scores.slice(20 * i, 20), folder / f"{i}.parquet")
    return folder


@pytest.mark.parametrize("theory", [RULES, PAIRS, LEARNED], ids=["rows", "pairs", "learned"])
def test_the_report_is_that_of_one_process(client: Client, parts: Path, scores: pa.Table, theory: str) -> None:
    for data in (parts, scores):
        session = ceptor.Session(theory, {"d": data})
        assert session.check(client=client).to_dict() == session.check().to_dict()


def test_the_caller_reads_no_rows(client: Client, parts: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    expected = ceptor.Session(RULES, {"d": parts}).check().results
    monkeypatch.setattr("ceptor._parquet.core_table", None)
    session = ceptor.Session(RULES, {"d": parts})
    assert len(_cluster._pieces(session._core, 8)) == 8
    assert session.check(client=client).results == expected


def test_a_bad_cell_on_a_worker_has_its_place(client: Client, parts: Path, scores: pa.Table) -> None:
    pq.write_table(scores.slice(0, 2).set_column(0, "s_a", pa.array([0.5, 7.0])), parts / "9.parquet")
    for where in (client, None):
        with pytest.raises(ceptor.InputError) as raised:
            ceptor.Session(RULES, {"d": parts}).check(client=where)
        assert (raised.value.file, raised.value.line) == (str(parts), 182)


@pytest.mark.parametrize("theory", [RULES, RULES.replace("data d", "data d with id: s_c")], ids=["numbers", "ids"])
def test_a_baseline_means_the_same_on_workers(client: Client, parts: Path, theory: str) -> None:
    session = ceptor.Session(theory, {"d": parts})
    known = parts.parent / "known.csv"
    session.check(failures=known, only="first")
    spread = session.check(client=client, baseline=known)
    assert [one.passes for one in spread.results] == [True, False, True]
    assert spread.to_dict() == session.check(baseline=known).to_dict()


@pytest.mark.parametrize(
    "axiom",
    [
        "exists x in d: a(x) and x.s_b > 0.99",
        "forall[90%] x in d where x.s_c < 0.02: a(x) -> b(x)",
        "forall x in d: exists y in d: x.s_a < y.s_b",
        "(forall x in d: a(x)) or (exists y in d: b(y))",
    ],
)
def test_other_quantifiers_agree_too(client: Client, parts: Path, axiom: str) -> None:
    session = ceptor.Session(f"{RULES}axiom other: {axiom}", {"d": parts})
    assert session.check(client=client, pictures=True).render("html") == session.check(pictures=True).render("html")


def test_a_worker_elsewhere_refuses_a_relative_path(
    client: Client, parts: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(parts.parent)
    with pytest.raises(ceptor.InputError, match="absolute paths"):
        ceptor.Session(RULES, {"d": "parts"}).check(client=client)


def test_a_killed_worker_changes_nothing(client: Client, parts: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    mark = parts.parent / "killed"

    def die_once(job: Any, index: int, piece: Any) -> bytes:
        if index == 5 and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return _cluster._check_shard(job, index, piece)

    session = ceptor.Session(RULES, {"d": parts})
    monkeypatch.setattr(_cluster, "_check_shard", die_once)
    assert session.check(client=client).to_dict() == session.check().to_dict()
    assert mark.exists()
