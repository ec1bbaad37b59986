"""usage: vtu.py meshio|vtk SHEAF MESHES. Checks the command's output with an independent reader, if it is installed."""

import importlib.util
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SKIPPED = 77
# The area or volume of each shape that was meshed; the elbow's follows from Pappus's theorem.
ELBOW = math.pi / 4 * (0.24 * 3.8 / 3 + 0.28 * 4.6 / 3 + 0.26 * 1.4) + 0.26 * 0.6 / 3
MEASURES = {"disc": math.pi, "ball": math.pi / 6, "elbow": ELBOW}


def check_fields(points: Any, u: Any, error: Any) -> None:
    import numpy as np

    x, y, z = ((points - points.min(axis=0)) / np.ptp(points, axis=0).max()).T
    exact = np.sin(4 * x + 0.5) * np.cos(3 * y - 1) * (np.sin(2 * z + 1) if z.any() else 1)
    assert np.abs(u - exact).max() < 5e-3, np.abs(u - exact).max()
    assert np.abs(u - error - exact).max() < 1e-4
    assert error.any()


def check_with_meshio(path: Path, _measure: float) -> None:
    import meshio

    mesh = meshio.read(path)
    check_fields(mesh.points, mesh.point_data["u"], mesh.point_data["error"])
    assert {int(node) for block in mesh.cells for node in block.data.flat} == set(range(len(mesh.points)))


def check_with_vtk(path: Path, measure: float) -> None:
    from vtkmodules.util.numpy_support import vtk_to_numpy
    from vtkmodules.vtkFiltersVerdict import vtkCellSizeFilter
    from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

    reader: Any = vtkXMLUnstructuredGridReader()
    reader.SetFileName(str(path))
    sizer: Any = vtkCellSizeFilter()
    sizer.SetInputConnection(reader.GetOutputPort())
    sizer.Update()
    grid = sizer.GetOutput()
    to_array: Any = vtk_to_numpy
    u, error = (to_array(grid.GetPointData().GetArray(name)) for name in ("u", "error"))
    check_fields(to_array(grid.GetPoints().GetData()), u, error)
    sizes = to_array(grid.GetCellData().GetArray("Area")) + to_array(grid.GetCellData().GetArray("Volume"))
    assert sizes.min() > 0, sizes.min()
    # Straight-sided elements would be several per cent short.
    assert abs(sizes.sum() / measure - 1) < 5e-3, (sizes.sum(), measure)


def main(reader: str, sheaf: str, meshes: str) -> int:
    if not importlib.util.find_spec(reader):
        print(f"skipped: {reader} is not installed")
        return SKIPPED
    check = check_with_vtk if reader == "vtk" else check_with_meshio
    with tempfile.TemporaryDirectory() as folder:
        for name, measure in MEASURES.items():
            path = Path(folder, f"{name}.vtu")
            subprocess.run([sheaf, "solve", f"{meshes}/{name}.msh", "--refine=1", f"--output={path}"], check=True)
            check(path, measure)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
