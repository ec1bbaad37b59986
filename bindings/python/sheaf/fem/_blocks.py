"""Turns arrays of elements, and choices among them, into blocks and groups for the library."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import Doubles

Indices = NDArray[np.int32]
Block = tuple[str, Indices]
Elements = ArrayLike | Mapping[str, ArrayLike]
Where = Callable[..., ArrayLike]

SHAPES = "point", "segment", "triangle", "quadrilateral", "tetrahedron", "pyramid", "prism", "hexahedron"
# The numbers of points that an element can have, first its corners. A number that two shapes have means the first.
SIZES = {
    "point": (1,),
    "segment": (2, 3, 4, 5),
    "triangle": (3, 6, 10, 15),
    "quadrilateral": (4, 8, 9, 16, 25),
    "tetrahedron": (4, 10, 20, 35),
    "pyramid": (5, 13, 14, 30, 55),
    "prism": (6, 15, 18, 40, 75),
    "hexahedron": (8, 27, 64, 125),
}
SIDES = {
    "triangle": "01 12 20",
    "quadrilateral": "01 12 23 30",
    "tetrahedron": "021 013 032 123",
    "pyramid": "0321 014 124 234 304",
    "prism": "021 345 0143 1254 2035",
    "hexahedron": "0321 4567 0154 1265 2376 3047",
}


def as_indices(given: ArrayLike, name: str) -> Indices:
    array = np.asarray(given)
    if array.size and (array.dtype.kind not in "iu" or array.min() < 0 or array.max() > np.iinfo(np.int32).max):
        raise ValueError(f"{name} must be whole numbers from 0 to 2**31 - 1")
    return np.ascontiguousarray(array, np.int32)


def list_blocks(elements: Elements, guesses: tuple[str, ...], name: str) -> Iterator[Block]:
    """An array with no shape given has the first of `guesses` that its width fits."""
    for shape, given in elements.items() if isinstance(elements, Mapping) else [("", elements)]:
        points = as_indices(given, f"The points of {name}")
        if points.ndim != 2:
            raise ValueError(f"{name} must have a row of points for each element, but has shape {points.shape}")
        shape = shape or next((guess for guess in guesses if points.shape[1] in SIZES[guess]), "")
        if shape not in SHAPES:
            raise ValueError(f"{name} has no known shape: give a dictionary with keys among {', '.join(SHAPES)}")
        yield shape, points


def select(where: Where, positions: Doubles) -> NDArray[np.bool_]:
    chosen = np.asarray(where(*positions.T))
    if chosen.dtype != bool:
        raise TypeError(f"A function that chooses a group must give booleans, not {chosen.dtype}")
    return np.broadcast_to(chosen, len(positions))


def choose_cells(choice: ArrayLike | Where, cells: list[Block], points: Doubles) -> list[Indices]:
    """The chosen ones of each block."""
    counts = [len(block) for _, block in cells]
    is_chosen = np.zeros(sum(counts), bool)
    if callable(choice):
        centres = [points[block[:, : SIZES[shape][0]]].mean(axis=1) for shape, block in cells]
        is_chosen |= select(choice, np.concatenate(centres))
    elif np.size(choice):
        is_chosen[np.asarray(choice)] = True
    return [np.flatnonzero(part).astype(np.int32) for part in np.split(is_chosen, np.cumsum(counts)[:-1])]


def choose_sides(where: Where, cells: list[Block], points: Doubles) -> Iterator[Block]:
    """The sides on the boundary whose corners are all chosen."""
    is_chosen = select(where, points)
    found: dict[int, list[Any]] = {}
    for shape, block in cells:
        for side in SIDES[shape].split():
            corners = block[:, [int(digit) for digit in side]]
            found.setdefault(len(side), []).append(corners[is_chosen[corners].all(axis=1)])
    for size, parts in found.items():
        sides = np.concatenate(parts)
        _, firsts, counts = np.unique(np.sort(sides), axis=0, return_index=True, return_counts=True)
        yield SHAPES[size - 1], np.ascontiguousarray(sides[firsts[counts == 1]])
