"""The constants of ceed.h, without their prefix."""

from typing import Any, NamedTuple

from . import _declarations
from ._library import decode as _decode
from ._library import lib as _lib

MEM_HOST: int = _lib.CEED_MEM_HOST
MEM_DEVICE: int = _lib.CEED_MEM_DEVICE
mem_types = {value: _decode(_lib.CeedMemTypes[value]) for value in (MEM_HOST, MEM_DEVICE)}

EPSILON: float = _declarations.EPSILON
SCALAR_FP32: int = _lib.CEED_SCALAR_FP32
SCALAR_FP64: int = _lib.CEED_SCALAR_FP64
scalar_types = {SCALAR_FP32: "float32", SCALAR_FP64: "float64"}

COPY_VALUES: int = _lib.CEED_COPY_VALUES
USE_POINTER: int = _lib.CEED_USE_POINTER
OWN_POINTER: int = _lib.CEED_OWN_POINTER
copy_modes = {value: _decode(_lib.CeedCopyModes[value]) for value in (COPY_VALUES, USE_POINTER, OWN_POINTER)}

NORM_1: int = _lib.CEED_NORM_1
NORM_2: int = _lib.CEED_NORM_2
NORM_MAX: int = _lib.CEED_NORM_MAX
norm_types = {NORM_1: "L1 norm", NORM_2: "L2 norm", NORM_MAX: "max norm"}

NOTRANSPOSE: int = _lib.CEED_NOTRANSPOSE
TRANSPOSE: int = _lib.CEED_TRANSPOSE
transpose_modes = {value: _decode(_lib.CeedTransposeModes[value]) for value in (NOTRANSPOSE, TRANSPOSE)}

EVAL_NONE: int = _lib.CEED_EVAL_NONE
EVAL_INTERP: int = _lib.CEED_EVAL_INTERP
EVAL_GRAD: int = _lib.CEED_EVAL_GRAD
EVAL_DIV: int = _lib.CEED_EVAL_DIV
EVAL_CURL: int = _lib.CEED_EVAL_CURL
EVAL_WEIGHT: int = _lib.CEED_EVAL_WEIGHT
eval_modes = {
    value: _decode(_lib.CeedEvalModes[value])
    for value in (EVAL_NONE, EVAL_INTERP, EVAL_GRAD, EVAL_DIV, EVAL_CURL, EVAL_WEIGHT)
}

GAUSS: int = _lib.CEED_GAUSS
GAUSS_LOBATTO: int = _lib.CEED_GAUSS_LOBATTO
quad_modes = {value: _decode(_lib.CeedQuadModes[value]) for value in (GAUSS, GAUSS_LOBATTO)}

LINE: int = _lib.CEED_TOPOLOGY_LINE
TRIANGLE: int = _lib.CEED_TOPOLOGY_TRIANGLE
QUAD: int = _lib.CEED_TOPOLOGY_QUAD
TET: int = _lib.CEED_TOPOLOGY_TET
PYRAMID: int = _lib.CEED_TOPOLOGY_PYRAMID
PRISM: int = _lib.CEED_TOPOLOGY_PRISM
HEX: int = _lib.CEED_TOPOLOGY_HEX
elem_topologies = {
    value: _decode(_lib.CeedElemTopologies[value]) for value in (LINE, TRIANGLE, QUAD, TET, PYRAMID, PRISM, HEX)
}


class Sentinel(NamedTuple):
    """Stands where an argument is not a real object."""

    name: str
    handle: Any

    def __repr__(self) -> str:
        return self.name


REQUEST_IMMEDIATE = Sentinel("REQUEST_IMMEDIATE", _lib.CEED_REQUEST_IMMEDIATE)
REQUEST_ORDERED = Sentinel("REQUEST_ORDERED", _lib.CEED_REQUEST_ORDERED)
VECTOR_ACTIVE = Sentinel("VECTOR_ACTIVE", _lib.CEED_VECTOR_ACTIVE)
VECTOR_NONE = Sentinel("VECTOR_NONE", _lib.CEED_VECTOR_NONE)
ELEMRESTRICTION_NONE = Sentinel("ELEMRESTRICTION_NONE", _lib.CEED_ELEMRESTRICTION_NONE)
BASIS_NONE = Sentinel("BASIS_NONE", _lib.CEED_BASIS_NONE)
STRIDES_BACKEND = Sentinel("STRIDES_BACKEND", _lib.CEED_STRIDES_BACKEND)
