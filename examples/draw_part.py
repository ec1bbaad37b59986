"""Draws the temperature that `make demo` finds, with meshio and Matplotlib.

usage: python3 draw_part.py ../build/demo.vtu part.png
"""

import sys
from typing import Any

import matplotlib.pyplot as plt
import meshio
import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import Normalize

grid = meshio.read(sys.argv[1])
temperature = grid.point_data["temperature"]
faces = grid.cells_dict["tetra"][:, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]].reshape(-1, 3)
_, firsts, counts = np.unique(np.sort(faces), axis=0, return_index=True, return_counts=True)
surface = faces[firsts[counts == 1]]
corners = grid.points[surface]
normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
normals /= np.linalg.norm(normals, axis=1, keepdims=True)

figure: Any = plt.figure(figsize=(9, 3), layout="constrained")
scale = ScalarMappable(Normalize(temperature.min(), temperature.max()), "plasma")
for panel, height in zip(figure.subplots(1, 2), (0.6, -0.8)):  # from above, and from below
    eye = np.array([0.55, -1, height]) / np.linalg.norm([0.55, 1, height])
    right = np.cross([0, 0, 1], eye) / np.hypot(eye[0], eye[1])
    shown = np.flatnonzero(normals @ eye > 0)
    shown = shown[np.argsort(corners[shown].mean(axis=1) @ eye)]  # near triangles cover far ones
    colours = scale.to_rgba(temperature[surface[shown]].mean(axis=1))[:, :3]
    colours *= (0.55 + 0.45 * normals[shown] @ eye)[:, None]
    outlines = corners[shown] @ np.stack([right, np.cross(eye, right)], axis=1)
    panel.add_collection(PolyCollection(list(outlines), facecolors=colours, linewidths=0, antialiased=False))
    panel.set_aspect("equal")
    panel.autoscale()
    panel.axis("off")
figure.colorbar(scale, ax=figure.axes, shrink=0.8, label="temperature (°C)")
figure.savefig(sys.argv[2], dpi=160)
