# The module itself is generated from the headers, by declare.py.
from typing import Any

ffi: Any
EPSILON: float
