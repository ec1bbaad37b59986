"""Meshes of a box, in every shape of cell, with its sides as the groups x0, x1, y0 and so on."""

import itertools
from pathlib import Path

import numpy as np
import sheaf
from sheaf import fem

ROOT = Path(__file__).parents[3]
IS_DOUBLE = sheaf.EPSILON < 1e-10
# The corners of each cell of a square or a cube, in Gmsh's order, with 8 for its centre.
PIECES = {
    "triangle": "012 023",
    "quadrilateral": "0123",
    "tetrahedron": "0126 0236 0376 0746 0456 0516",
    "pyramid": "01238 47658 04518 15628 26738 37408",
    "prism": "012456 023467",
    "hexahedron": "01234567",
}
CORNERS = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1), (0.5,) * 3])


def box_arrays(shape, counts, size=1):
    dim = 2 if shape in ("triangle", "quadrilateral") else 3
    counts = np.broadcast_to(counts, dim)
    origins = np.array(list(itertools.product(*map(range, counts))))
    pieces = CORNERS[[[int(digit) for digit in piece] for piece in PIECES[shape].split()], :dim]
    places = origins[:, None, None] + pieces
    points, cells = np.unique(places.reshape(-1, dim), axis=0, return_inverse=True)
    return points / counts * size, cells.reshape(-1, pieces.shape[1])


def box(shape, counts, size=1, wobble=0.0):
    """`wobble` moves the inner points. The cells left and right of the middle are groups too."""
    points, cells = box_arrays(shape, counts, size)
    upper = points.max(axis=0)
    points += wobble * upper * np.sin(np.pi * points / upper).prod(axis=1, keepdims=True).round(12)
    sides = {
        f"{'xyz'[axis]}{end}": lambda *x, axis=axis, end=end: x[axis] == end * upper[axis]
        for axis in range(len(upper))
        for end in (0, 1)
    }
    halves = {"left": lambda x, *_: x < upper[0] / 2, "right": lambda x, *_: x > upper[0] / 2}
    return fem.Mesh.from_arrays(points, {shape: cells}, halves, sides)


def close(actual, expected, tolerance=1e-7):
    """Relative to the largest expected number, or to 1 if they are all zero."""
    scale = np.abs(expected).max() or 1
    np.testing.assert_allclose(actual, expected, rtol=0, atol=scale * max(tolerance, 0 if IS_DOUBLE else 2e-3))
