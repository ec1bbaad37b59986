"""What both sides of the benchmark share."""

import resource
import time
from collections.abc import Callable

TOLERANCE = 1e-8


def report(solve: Callable[[], float]) -> None:
    """Prints the answer, the CPU seconds from file to answer, and the peak megabytes of the whole process."""
    start = time.process_time()
    answer = solve()
    seconds = time.process_time() - start
    print(answer, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
