"""Runs the sheaf command from inside the package, where it finds its library and its QFunctions."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the command would inherit that
    os.execv(Path(__file__).parent / "bin" / "sheaf", ["sheaf", *sys.argv[1:]])


if __name__ == "__main__":
    main()
