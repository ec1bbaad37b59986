"""Turns the public headers into the module through which cffi calls the library.

usage: declare.py OUTPUT COMPILER INCLUDE_FOLDER...
"""

import re
import subprocess
import sys

import cffi

INPUT = "#include <sheaf/fem.h>\n#include <ceed/backend.h>\nEPSILON = CEED_EPSILON\n"
FROM_LIBC = "typedef ... va_list; void free(void *); FILE *open_memstream(char **, size_t *); int fclose(FILE *);"
# A line marker of the preprocessor, which names the file that the next lines come from.
MARKER = re.compile(r'^# \d+ "(.*)".*\n', re.MULTILINE)
DECLARATION = r"\b(?:typedef|extern)\b(?:[^;{]|\{[^}]*\})*;"


def main(output: str, compiler: str, *folders: str) -> None:
    command = [compiler, "-E", "-std=c11", "-DCEED_SKIP_VISIBILITY", *(f"-I{folder}" for folder in folders), "-xc", "-"]
    text = subprocess.run(command, input=INPUT, stdout=subprocess.PIPE, encoding="latin-1", check=True).stdout
    _, *parts = MARKER.split(text)
    own = "".join(
        lines
        for path, lines in zip(parts[::2], parts[1::2])
        if re.search(r"include/(sheaf|(sheaf|ceed)/(\w+/)?[\w-]+)\.h$", path)
    )
    ffi = cffi.FFI()
    ffi.cdef(FROM_LIBC + "\n".join(re.findall(DECLARATION, own)))
    ffi.set_source("sheaf._declarations", None)
    ffi.emit_python_code(output)
    with open(output, "a") as module:
        print(parts[-1].strip(), file=module)


if __name__ == "__main__":
    main(*sys.argv[1:])
