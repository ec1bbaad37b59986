"""Turns the text of a QFunction into a source file and a loaded function, by way of a private cache."""

import atexit
import ctypes
import functools
import hashlib
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from ._library import Error, get_include

_PREAMBLE = '#include <ceed.h>\n#include <math.h>\n#line 1 "<qfunction>"\n'
_ENTRY = "\nconst CeedQFunctionUser sheaf_entry = {name};\n"
_FLAGS = ["-O3", "-fPIC", "-fno-math-errno", "-Werror=implicit-function-declaration", "-Werror=return-type"]
_FLAGS += ["-Werror=incompatible-pointer-types"]


@functools.cache
def _temporary_folder(process: int) -> Path:
    """One for each process, so that a forked child never removes its parent's."""
    folder = tempfile.mkdtemp(prefix="sheaf-")
    atexit.register(lambda: shutil.rmtree(folder, ignore_errors=True) if os.getpid() == process else None)
    return Path(folder)


def _cache_folder() -> Path:
    """Entries are code that will run, so a folder that anyone else can write is not used."""
    caches = os.environ.get("XDG_CACHE_HOME", "")
    caches = caches if caches.startswith("/") else os.path.expanduser("~/.cache")
    root = os.environ.get("SHEAF_CACHE_DIR") or f"{caches}/sheaf"
    if os.environ.get("SHEAF_CACHE") == "0" or root.startswith("~"):
        raise PermissionError("There is no cache")
    folder = Path(root).absolute() / "qfunctions"
    folder.parent.mkdir(0o700, parents=True, exist_ok=True)
    folder.mkdir(0o700, exist_ok=True)
    about = folder.stat()
    if about.st_uid != os.geteuid() or about.st_mode & 0o022:
        raise PermissionError(f"{folder} is not private")
    return folder


def _store(path: Path, is_intact: Callable[[bytes], bool], make: Callable[[], bytes]) -> Path:
    """Writes a file unless it is there and whole. Other processes see all of it or none."""
    if not (path.exists() and is_intact(path.read_bytes())):
        with tempfile.TemporaryDirectory(dir=path.parent) as work:
            draft = Path(work, "draft")
            draft.write_bytes(make())
            draft.replace(path)
    return path


def _run(arguments: Sequence[str], text: bytes) -> bytes:
    command = [*shlex.split(os.environ.get("CC") or "cc"), *arguments]
    try:
        result = subprocess.run(command, input=text, capture_output=True, check=False)
    except OSError as error:
        raise Error(f"Cannot run the C compiler '{command[0]}': {error.strerror}. Set CC to name one") from None
    if result.returncode:
        raise Error(f"The QFunction does not compile:\n{result.stderr.decode(errors='replace')}")
    return result.stdout


def _encode(text: str) -> bytes:
    return (_PREAMBLE + text.removeprefix("\ufeff") + "\n").encode()


def save_source(text: str) -> Path:
    """A file for the device compiler to read."""
    source = _encode(text)
    name = hashlib.sha256(source).hexdigest() + ".h"
    try:
        return _store(_cache_folder() / name, source.__eq__, lambda: source)
    except OSError:
        return _store(_temporary_folder(os.getpid()) / name, source.__eq__, lambda: source)


def load_function(text: str, name: str) -> int:
    """The address of the function, compiled for this processor. Libraries stay loaded."""
    source = _encode(text + "\n" + _ENTRY.format(name=name))
    flags = ["-march=native", *_FLAGS, f"-I{get_include()}", "-xc", "-"]
    # The key covers every included file and, through the predefined macros, the compiler and the processor.
    try:
        expanded = _run([*flags, "-E", "-dD"], source)
    except Error:
        del flags[0]  # not every compiler has it
        expanded = _run([*flags, "-E", "-dD"], source)
    key = hashlib.sha256(repr((os.environ.get("CC"), flags)).encode() + expanded)

    # A library ends with its checksum, which the loader ignores: loading a truncated one would crash.
    def is_intact(entry: bytes) -> bool:
        return hashlib.sha256(entry[: -key.digest_size]).digest() == entry[-key.digest_size :]

    def build() -> bytes:
        with tempfile.TemporaryDirectory() as work:
            _run([*flags, "-shared", "-o", f"{work}/library", "-lm"], source)
            code = Path(work, "library").read_bytes()
        return code + hashlib.sha256(code).digest()

    def load(folder: Path) -> int:
        library = ctypes.CDLL(str(_store(folder / f"{key.hexdigest()}.so", is_intact, build)))
        return ctypes.c_size_t.in_dll(library, "sheaf_entry").value

    try:
        return load(_cache_folder())
    except OSError:  # the cache is shared, read-only or full, or its disk forbids execution
        try:
            return load(_temporary_folder(os.getpid()))
        except OSError as error:
            raise Error(f"The QFunction cannot be loaded: {error}") from None
