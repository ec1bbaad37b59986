"""The constructors of each kind of restriction."""

from . import _arrays
from ._library import INDEX, lib
from ._object import Owner
from .constants import COPY_VALUES, MEM_HOST
from .restriction import BlockedRestriction, Restriction


class ElemRestriction(Restriction):
    """Component c of node n of element e is entry offsets[e * elemsize + n] + c * compstride."""

    def __init__(
        self,
        ceed: Owner,
        nelem: int,
        elemsize: int,
        ncomp: int,
        compstride: int,
        lsize: int,
        offsets: object,
        memtype: int = MEM_HOST,
        cmode: int = COPY_VALUES,
    ) -> None:
        sizes = nelem, elemsize, ncomp, compstride, lsize
        self._create_indexed(ceed, lib.CeedElemRestrictionCreate, sizes, memtype, offsets=offsets)


class OrientedElemRestriction(Restriction):
    """The same, negating each node whose entry of `orients` is true."""

    def __init__(
        self,
        ceed: Owner,
        nelem: int,
        elemsize: int,
        ncomp: int,
        compstride: int,
        lsize: int,
        offsets: object,
        orients: object,
        memtype: int = MEM_HOST,
        cmode: int = COPY_VALUES,
    ) -> None:
        sizes = nelem, elemsize, ncomp, compstride, lsize
        self._create_indexed(
            ceed, lib.CeedElemRestrictionCreateOriented, sizes, memtype, offsets=offsets, orients=orients
        )


class CurlOrientedElemRestriction(Restriction):
    """The same, times a tridiagonal matrix for each element: `curl_orients` has a row of three for each node."""

    def __init__(
        self,
        ceed: Owner,
        nelem: int,
        elemsize: int,
        ncomp: int,
        compstride: int,
        lsize: int,
        offsets: object,
        curl_orients: object,
        memtype: int = MEM_HOST,
        cmode: int = COPY_VALUES,
    ) -> None:
        sizes = nelem, elemsize, ncomp, compstride, lsize
        self._create_indexed(
            ceed, lib.CeedElemRestrictionCreateCurlOriented, sizes, memtype, offsets=offsets, curl_orients=curl_orients
        )


class StridedElemRestriction(Restriction):
    """Component c of node n of element e is entry n * strides[0] + c * strides[1] + e * strides[2]."""

    def __init__(self, ceed: Owner, nelem: int, elemsize: int, ncomp: int, lsize: int, strides: object) -> None:
        sizes = nelem, elemsize, ncomp, lsize
        self._create_strided(ceed, lib.CeedElemRestrictionCreateStrided, sizes, strides)


class BlockedElemRestriction(BlockedRestriction):
    """An ElemRestriction in blocks of `blksize` elements."""

    def __init__(
        self,
        ceed: Owner,
        nelem: int,
        elemsize: int,
        blksize: int,
        ncomp: int,
        compstride: int,
        lsize: int,
        offsets: object,
        memtype: int = MEM_HOST,
        cmode: int = COPY_VALUES,
    ) -> None:
        sizes = nelem, elemsize, blksize, ncomp, compstride, lsize
        self._create_indexed(ceed, lib.CeedElemRestrictionCreateBlocked, sizes, memtype, offsets=offsets)


class BlockedOrientedElemRestriction(BlockedRestriction):
    """An OrientedElemRestriction in blocks of `blksize` elements."""

    def __init__(
        self,
        ceed: Owner,
        nelem: int,
        elemsize: int,
        blksize: int,
        ncomp: int,
        compstride: int,
        lsize: int,
        offsets: object,
        orients: object,
        memtype: int = MEM_HOST,
        cmode: int = COPY_VALUES,
    ) -> None:
        sizes = nelem, elemsize, blksize, ncomp, compstride, lsize
        self._create_indexed(
            ceed, lib.CeedElemRestrictionCreateBlockedOriented, sizes, memtype, offsets=offsets, orients=orients
        )


class BlockedCurlOrientedElemRestriction(BlockedRestriction):
    """A CurlOrientedElemRestriction in blocks of `blksize` elements."""

    def __init__(
        self,
        ceed: Owner,
        nelem: int,
        elemsize: int,
        blksize: int,
        ncomp: int,
        compstride: int,
        lsize: int,
        offsets: object,
        curl_orients: object,
        memtype: int = MEM_HOST,
        cmode: int = COPY_VALUES,
    ) -> None:
        sizes = nelem, elemsize, blksize, ncomp, compstride, lsize
        self._create_indexed(
            ceed,
            lib.CeedElemRestrictionCreateBlockedCurlOriented,
            sizes,
            memtype,
            offsets=offsets,
            curl_orients=curl_orients,
        )


class BlockedStridedElemRestriction(BlockedRestriction):
    """A StridedElemRestriction in blocks of `blksize` elements."""

    def __init__(
        self, ceed: Owner, nelem: int, elemsize: int, blksize: int, ncomp: int, lsize: int, strides: object
    ) -> None:
        sizes = nelem, elemsize, blksize, ncomp, lsize
        self._create_strided(ceed, lib.CeedElemRestrictionCreateBlockedStrided, sizes, strides)


class ElemRestrictionAtPoints(Restriction):
    """Positions offsets[e] up to offsets[e + 1] of `offsets` itself list the points of element e."""

    def __init__(
        self, ceed: Owner, nelem: int, npoints: int, ncomp: int, lsize: int, offsets: object, memtype: int = MEM_HOST
    ) -> None:
        given = _arrays.argument(ceed._session, offsets, INDEX, (int(nelem) + 1 + int(npoints),), "offsets", memtype)
        sizes = nelem, npoints, ncomp, lsize
        self._create(ceed, lib.CeedElemRestrictionCreateAtPoints, *sizes, given.memtype, COPY_VALUES, given.pointer)
