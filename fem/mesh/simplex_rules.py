"""Derives symmetric quadrature rules for triangles and tetrahedra, with positive weights and points inside.

usage: python3 simplex_rules.py >simplex_rules.inc   (some seconds)

A rule is a set of orbits: points whose barycentric coordinates are the same but for their order. From seeded random
starts, damped Gauss-Newton steps move the orbits until they integrate every symmetric polynomial up to the degree,
which by symmetry is all that exactness needs.
"""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The kinds of orbit, by dimension, as how often each distinct coordinate occurs.
KINDS = {2: [(3,), (2, 1), (1, 1, 1)], 3: [(4,), (3, 1), (2, 2), (2, 1, 1), (1, 1, 1, 1)]}
# How many orbits of each kind make the rule of each degree. A degree that is left out uses the next.
ORBITS: dict[int, dict[int, tuple[int, ...]]] = {
    2: {
        1: (1, 0, 0),
        2: (0, 1, 0),
        4: (0, 2, 0),
        5: (1, 2, 0),
        6: (0, 2, 1),
        8: (1, 3, 1),
        9: (1, 4, 1),
        10: (1, 2, 3),
        12: (0, 5, 3),
        13: (1, 4, 4),
        14: (0, 6, 4),
        16: (1, 4, 7),
    },
    3: {
        1: (1, 0, 0, 0, 0),
        2: (0, 1, 0, 0, 0),
        3: (0, 2, 0, 0, 0),
        5: (0, 2, 1, 0, 0),
        6: (0, 3, 0, 1, 0),
        7: (1, 1, 1, 2, 0),
        8: (0, 4, 1, 2, 0),
        9: (1, 4, 1, 3, 0),
        10: (1, 2, 0, 6, 0),
        12: (0, 5, 2, 7, 1),
    },
}
MARGIN = 1e-4  # the least barycentric coordinate


def symmetric_basis(dim: int, degree: int) -> tuple[Callable[[Array], Array], Array]:
    """Gives a function from [point][coordinate] to orthonormal symmetric polynomials, and their means."""
    powers = range(2, dim + 2)
    exponents = np.array([e for e in itertools.product(range(degree + 1), repeat=dim) if np.dot(e, powers) <= degree])

    def products(points: Array) -> Array:
        centred = points - 1 / (dim + 1)
        sums = np.stack([(centred**power).sum(axis=1) for power in powers], axis=1)
        table = sums[:, :, None] ** np.arange(degree // 2 + 1)
        return np.asarray(table[:, np.arange(dim), exponents].prod(axis=2))

    line, line_weights = np.polynomial.legendre.leggauss(degree + 2)
    points, weights = np.ones((1, 1)), np.ones(1)
    for axis in range(dim):  # a collapsed Gauss rule
        t = np.repeat((1 + line) / 2, len(weights))[:, None]
        points = np.hstack([np.tile(points, (len(line), 1)) * (1 - t), t])
        weights = np.outer(line_weights, weights).ravel() * (1 - t[:, 0]) ** axis
    weights /= weights.sum()
    triangle = np.linalg.qr(np.sqrt(weights)[:, None] * products(points))[1]
    inverse = np.linalg.inv(triangle)
    means = np.array([math.fsum(weights * column) for column in products(points).T]) @ inverse
    return lambda at: products(at) @ inverse, means


def derive(dim: int, degree: int, counts: tuple[int, ...]) -> list[tuple[float, Array]]:
    """Gives each orbit's weight of one point, and its coordinates."""
    basis, means = symmetric_basis(dim, degree)
    kinds = [kind for kind, count in zip(KINDS[dim], counts) for _ in range(count)]
    # The unknowns are the logarithms of each orbit's distinct coordinates and of its weight, so all stay positive.
    owners = np.repeat(np.arange(len(kinds)), [len(kind) for kind in kinds])
    places = np.repeat(np.arange(len(owners)), np.concatenate(kinds)).reshape(-1, dim + 1)
    nudges = 1e-30j * (places[owners] == np.arange(len(owners))[:, None])  # a complex step differentiates

    def normalised(logarithms: Array) -> Array:
        values = np.exp(logarithms)
        return np.asarray(values / values.sum(axis=1, keepdims=True))

    def evaluate(x: Array) -> tuple[Array, Array]:
        weights = np.exp(x[len(owners) :])[:, None]
        terms = weights[owners] * basis(normalised(x[places][owners] + nudges))
        by_orbit = terms.real[places[:, 0]]
        return by_orbit.sum(axis=0) - means, np.vstack([1e30 * terms.imag, by_orbit]).T

    random = np.random.default_rng([dim, degree])
    while True:
        x = np.concatenate(
            [np.log(random.gamma(0.8, size=len(owners)) + 0.02), np.full(len(kinds), -np.log(len(kinds)))]
        )
        residual, jacobian = evaluate(x)
        damping, earlier = 1.0, math.inf
        for step in range(400):
            size = float(residual @ residual)
            if step % 20 == 0:
                if size > 0.7 * earlier:
                    break
                earlier = size
            move = jacobian.T @ np.linalg.solve(jacobian @ jacobian.T + damping * np.eye(len(residual)), residual)
            trial = x - move / max(1, np.abs(move).max())
            new_residual, new_jacobian = evaluate(trial)
            if new_residual @ new_residual < size:
                x, residual, jacobian, damping = trial, new_residual, new_jacobian, max(damping / 4, 1e-14)
            else:
                damping *= 6
        coordinates, weights = normalised(x[places]), np.exp(x[len(owners) :])
        if np.abs(residual).max() < 1e-11 and coordinates.min() > MARGIN and weights.min() > 1e-5:
            sizes = [math.factorial(dim + 1) // math.prod(map(math.factorial, kind)) for kind in kinds]
            return list(zip(weights / sizes / math.factorial(dim), coordinates))


def main() -> None:
    print("// Written by simplex_rules.py.")
    for dim, rules in ORBITS.items():
        for degree, counts in rules.items():
            for weight, coordinates in derive(dim, degree, counts):
                listed = ", ".join(repr(float(c)) for c in coordinates)
                print(f"{{{dim}, {degree}, {float(weight)!r}, {{{listed}}}}},", flush=True)


if __name__ == "__main__":
    main()
