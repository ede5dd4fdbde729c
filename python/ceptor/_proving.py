"""The commands that need no theory."""

import os

from ceptor import _core
from ceptor._reports import Over, ProofReport, ReplayReport, Report
from ceptor._session import checked_seed


def prove(
    law: str, *more: str, over: Over | None = None, timeout: float | None = None, seed: int = 1, threads: int = 0
) -> ProofReport:
    """Prove or refute laws, whose free names stand for all conceptors, with `timeout` seconds for each."""
    return ProofReport(_core.prove([law, *more], over, timeout, checked_seed(seed), threads))


def verify(proofs: str | os.PathLike[str], *, timeout: float | None = None, threads: int = 0) -> ReplayReport:
    """Check saved proofs. A `str` is their text, and a `Path` their file."""
    if isinstance(proofs, str):
        return ReplayReport(_core.verify_text(proofs, timeout, threads))
    return ReplayReport(_core.verify_file(proofs, timeout, threads))


def simplify(term: str, *, steps: bool = False) -> Report:
    """Give an equal term that is no larger, as `report["term"]`, and with `steps` its derivation."""
    return Report(_core.simplify(term, steps))
