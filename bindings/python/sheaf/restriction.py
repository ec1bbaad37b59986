"""Restrictions, which gather the values of each element from a vector of unknowns.

Their arrays are converted and copied whatever `cmode` says, so they cannot change once they have been checked.
"""

from typing import Any

import numpy as np

from . import _arrays
from ._host import Array, pointer_to
from ._library import INDEX, lib
from ._object import Object, Owner
from .constants import COPY_VALUES, MEM_HOST, NOTRANSPOSE, REQUEST_IMMEDIATE, STRIDES_BACKEND, TRANSPOSE, Sentinel
from .vector import Vector

# The type of each array, and its shape at a node.
_ARRAYS: dict[str, tuple[np.dtype[Any], _arrays.Shape]] = {
    "offsets": (INDEX, ()),
    "orients": (np.dtype(bool), ()),
    "curl_orients": (np.dtype(np.int8), (3,)),
}


class Restriction(Object):
    """What all kinds of restriction can do."""

    _ctype = "CeedElemRestriction"

    def _create_indexed(self, ceed: Owner, create: Any, sizes: tuple[int, ...], memtype: int, **arrays: object) -> None:
        session, given = ceed._session, []
        for name, array in arrays.items():
            dtype, node_shape = _ARRAYS[name]
            indices = _arrays.argument(session, array, dtype, (*sizes[:2], *node_shape), name, memtype)
            given.append(_arrays.on_host(session, indices))
        self._create(ceed, create, *sizes, MEM_HOST, COPY_VALUES, *(each.pointer for each in given))

    def _create_strided(self, ceed: Owner, create: Any, sizes: tuple[int, ...], strides: object) -> None:
        if strides is STRIDES_BACKEND:
            self._create(ceed, create, *sizes, STRIDES_BACKEND.handle)
        else:
            given = _arrays.argument(ceed._session, strides, INDEX, (3,), "strides")
            self._create(ceed, create, *sizes, given.pointer)

    def apply(self, u: Vector, v: Vector, tmode: int = NOTRANSPOSE, request: Sentinel = REQUEST_IMMEDIATE) -> None:
        """Overwrites the E-vector v from the L-vector u or, transposed, adds the E-vector u into the L-vector v."""
        self._call(lib.CeedElemRestrictionApply, tmode, Vector._unwrap(u, "u"), Vector._unwrap(v, "v"), request.handle)

    @property
    def transpose(self) -> "TransposedRestriction":
        return TransposedRestriction(self)

    @property
    def T(self) -> "TransposedRestriction":
        return self.transpose

    def create_vector(self, createLvec: bool = True, createEvec: bool = True) -> list[Any]:
        """An L-vector and an E-vector, with None for one that is not asked for."""
        sizes = lib.CeedElemRestrictionGetLVectorSize, lib.CeedElemRestrictionGetEVectorSize
        return [
            Vector(self, self._get("CeedSize", size)) if is_wanted else None
            for size, is_wanted in zip(sizes, (createLvec, createEvec))
        ]

    def get_multiplicity(self) -> Vector:
        """A new L-vector that counts the uses of each entry."""
        multiplicity: Vector = self.create_vector(createEvec=False)[0]
        self._call(lib.CeedElemRestrictionGetMultiplicity, multiplicity._handle)
        return multiplicity

    def _get_layout(self, function: Any) -> Array:
        layout = np.zeros(3, INDEX)
        self._call(function, pointer_to(layout))
        return layout

    def get_l_layout(self) -> Array:
        """The strides of nodes, components and elements in the L-vector of a strided restriction."""
        return self._get_layout(lib.CeedElemRestrictionGetLLayout)

    def get_e_layout(self) -> Array:
        """The strides of nodes, components and elements in an E-vector."""
        return self._get_layout(lib.CeedElemRestrictionGetELayout)


class BlockedRestriction(Restriction):
    """CPU only: a restriction whose E-vector interleaves the elements of each block."""

    def apply_block(
        self, block: int, u: Vector, v: Vector, tmode: int = NOTRANSPOSE, request: Sentinel = REQUEST_IMMEDIATE
    ) -> None:
        """apply() for one block, with an E-vector that holds only that block."""
        vectors = Vector._unwrap(u, "u"), Vector._unwrap(v, "v")
        self._call(lib.CeedElemRestrictionApplyBlock, block, tmode, *vectors, request.handle)


class TransposedRestriction:
    def __init__(self, restriction: Restriction) -> None:
        self._restriction = restriction

    def apply(self, u: Vector, v: Vector, request: Sentinel = REQUEST_IMMEDIATE) -> None:
        self._restriction.apply(u, v, TRANSPOSE, request)

    def apply_block(self, block: int, u: Vector, v: Vector, request: Sentinel = REQUEST_IMMEDIATE) -> None:
        if not isinstance(self._restriction, BlockedRestriction):
            raise TypeError("Only a blocked restriction has blocks to apply")
        self._restriction.apply_block(block, u, v, TRANSPOSE, request)
