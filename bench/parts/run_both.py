"""Solves the heat sink's problems with Sheaf and with NGSolve, on one core, and prints a table.

usage: run_both.py [REPEATS [PHYSICS:DEGREE...]]
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
CASES = "heat:3", "heat:4", "elasticity:3", "elasticity:4", "neo-hookean:3", "heat:7", "elasticity:5"
AGREEMENT = 1e-5  # which leaves room for the two programs' quadrature on curved elements


class Result(NamedTuple):
    answer: float
    seconds: float
    megabytes: float


def measure(repeats: int, script: str, *arguments: str) -> Result:
    """The fastest of some runs, each in a new process."""
    command = [sys.executable, str(HERE / script), str(HERE / "sink.msh"), *arguments]
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "SHEAF_NUM_THREADS": "1"}
    outputs = (subprocess.check_output(command, env=environment, text=True) for _ in range(repeats))
    return min((Result(*map(float, output.split()[-3:])) for output in outputs), key=lambda result: result.seconds)


def main(repeats: str = "3", *cases: str) -> None:
    print("| Physics | Degree | Mean on chip | Sheaf | NGSolve, direct | NGSolve, BDDC | Speed | Memory |")
    print("|---" * 8 + "|")
    for case in cases or CASES:
        physics, degree = case.split(":")
        ours = measure(int(repeats), "with_sheaf.py", physics, degree)
        peers = [measure(int(repeats), "with_ngsolve.py", physics, degree, solver) for solver in ("direct", "bddc")]
        if any(abs(peer.answer / ours.answer - 1) > AGREEMENT for peer in peers):
            sys.exit(f"The answers to {case} differ: {ours}, {peers}")
        costs = " | ".join(f"{result.seconds:.2f} s, {result.megabytes:.0f} MB" for result in (ours, *peers))
        speed = min(peer.seconds for peer in peers) / ours.seconds
        memory = min(peer.megabytes for peer in peers) / ours.megabytes
        print(f"| {physics} | {degree} | {ours.answer:.7g} | {costs} | {speed:.1f}× | 1/{memory:.1f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
