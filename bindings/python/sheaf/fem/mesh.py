"""Meshes, from Gmsh files or from arrays."""

import os
import weakref
from collections.abc import Mapping
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._library import decode, encode, ffi
from ._blocks import SHAPES, Elements, Indices, Where, choose_cells, choose_sides, list_blocks
from ._library import as_positions, check, fem, pointer

Path = str | os.PathLike[str]


class Group(NamedTuple):
    name: str
    number: int
    dim: int
    num_elements: int


class Mesh:
    """Cells with named groups. It never changes, and any number of problems may share it.

    A position has `dim` coordinates, which are those of x, y and z that `axes` names.
    """

    def __init__(self, path: Path) -> None:
        """Reads a Gmsh file, with its physical groups."""
        self._create(fem.SheafMeshRead, encode(os.fspath(path)))

    def _create(self, function: Any, *arguments: Any) -> "Mesh":
        cell, info, group = ffi.new("SheafMesh *"), ffi.new("SheafMeshInfo *"), ffi.new("SheafGroupInfo *")
        check(function(*arguments, cell))
        self._handle = cell[0]
        weakref.finalize(self, fem.SheafMeshDestroy, cell).atexit = False
        check(fem.SheafMeshGetInfo(self._handle, info))
        self.dim: int = info.dim
        self.order: int = info.order
        self.axes = "".join("xyz"[axis] for axis in info.axes[0 : info.dim])
        self.num_points: int = info.num_points
        self.num_cells: dict[str, int] = {shape: count for shape, count in zip(SHAPES, info.num_cells) if count}
        self.bounds = np.array([list(info.lower), list(info.upper)])[:, : info.dim]
        self.groups: list[Group] = []
        for index in range(info.num_groups):
            check(fem.SheafMeshGetGroup(self._handle, index, group))
            self.groups.append(Group(decode(group.name), group.number, group.dim, group.num_elements))
        return self

    @staticmethod
    def from_arrays(
        points: ArrayLike,
        cells: Elements,
        cell_groups: Mapping[str, ArrayLike | Where] | None = None,
        side_groups: Mapping[str, Elements | Where] | None = None,
    ) -> "Mesh":
        """`points` has a row of 2 or 3 coordinates for each point, and `cells` a row of points for each cell, counted
        from 0 and in Gmsh's order. Mixed shapes go in a dictionary, such as {"prism": ..., "hexahedron": ...}.

        A group of cells is their indices or a mask, through all shapes in turn, or a function f(x, y, z) that is true
        at their centres. A group of sides, edges or points is their rows of points, or a function that is true at
        every corner of the sides of the boundary that are wanted.
        """
        coordinates = np.ascontiguousarray(points, np.float64)
        if coordinates.ndim != 2 or coordinates.shape[1] not in (2, 3) or not len(coordinates):
            raise ValueError(f"'points' must have rows of 2 or 3 coordinates, but has shape {coordinates.shape}")
        is_flat = coordinates.shape[1] == 2 or not np.ptp(coordinates, axis=0).all()
        cell_blocks = list(list_blocks(cells, SHAPES[2:4] if is_flat else SHAPES[4:], "'cells'"))
        blocks = list(cell_blocks)
        entries: list[tuple[str, int, Indices | None]] = []
        for name, choice in (cell_groups or {}).items():
            entries += [(name, *chosen) for chosen in enumerate(choose_cells(choice, cell_blocks, coordinates))]
        for name, sides in (side_groups or {}).items():
            guesses = SHAPES[:2] if is_flat else (*SHAPES[2:4], *SHAPES[:2])
            found = (
                choose_sides(sides, cell_blocks, coordinates)
                if callable(sides)
                else list_blocks(sides, guesses, repr(name))
            )
            for block in found:
                entries.append((name, len(blocks), None))
                blocks.append(block)
        # The structures hold bare pointers, so these lists keep what they point to.
        c_blocks = [(SHAPES.index(shape), *block.shape, pointer(block, "CeedInt")) for shape, block in blocks]
        c_entries = [
            (ffi.new("char[]", encode(name)), 0, block)
            + ((0, ffi.NULL) if chosen is None else (len(chosen), ffi.new("CeedInt[]", [*chosen.tolist(), 0])))
            for name, block, chosen in entries
        ]
        arguments = *coordinates.shape, pointer(coordinates), len(c_blocks), c_blocks, len(c_entries), c_entries
        return Mesh.__new__(Mesh)._create(fem.SheafMeshCreate, *arguments)

    def refined(self, times: int = 1) -> "Mesh":
        """The same region and groups, with every edge halved so many times."""
        return Mesh.__new__(Mesh)._create(fem.SheafMeshRefine, self._handle, times)

    def contains(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Whether each position, along the last axis, is in a cell."""
        positions = as_positions(points, self.dim)
        is_inside = np.zeros(positions.shape[:-1], bool)
        check(fem.SheafMeshContains(self._handle, -1, is_inside.size, pointer(positions), pointer(is_inside, "bool")))
        return is_inside

    def write(self, path: Path) -> None:
        """Writes the cells and their groups to a .vtu file."""
        check(fem.SheafMeshWrite(self._handle, encode(os.fspath(path))))

    def __repr__(self) -> str:
        return f"<Mesh of order {self.order}, cells {self.num_cells}, groups {[group.name for group in self.groups]}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("A Mesh cannot be copied or pickled")
