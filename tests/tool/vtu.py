"""usage: vtu.py meshio|vtk SHEAF MESHES. Checks the command's output with an independent reader, if it is installed."""

import importlib.util
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SKIPPED = 77
VTK_WEDGE = 13
# The area or volume of each shape that was meshed; the elbow's follows from Pappus's theorem.
ELBOW = math.pi / 4 * (0.24 * 3.8 / 3 + 0.28 * 4.6 / 3 + 0.26 * 1.4) + 0.26 * 0.6 / 3
MEASURES = {"disc": math.pi, "ball": math.pi / 6, "elbow": ELBOW, "joint": 1.7 * 3 * math.pi / 4}
# A strip in the plane y = 5, whose second square is in a second group, with a name that is hard on XML.
NAME = 'a <b> & "k\u00fchl" ]]> \t%s'
STRIP = f"""$MeshFormat\n2.2 0 8\n$EndMeshFormat
$PhysicalNames\n2\n2 3 "all"\n2 7 "{NAME}"\n$EndPhysicalNames
$Nodes\n6\n1 0 5 0\n2 1 5 0\n3 2 5 0\n4 0 5 1\n5 1 5 1\n6 2 5 1\n$EndNodes
$Elements\n3\n1 3 2 3 1 1 2 5 4\n2 3 2 3 1 2 3 6 5\n3 3 2 7 1 2 3 6 5\n$EndElements
"""


def check_strip(points: Any, middles: Any, groups: Any, numbers: dict[str, int]) -> None:
    assert (points[:, 1] == 5).all() and points[:, 2].max() == 1
    assert numbers == {"all": 3, NAME: 7}, numbers
    assert list(groups) == [7 if x > 1 else 3 for x in middles[:, 0]]


def check_strip_with_meshio(path: Path) -> None:
    import meshio

    mesh = meshio.read(path)
    numbers = {name: int(value[0]) for name, value in mesh.field_data.items()}
    check_strip(mesh.points, mesh.points[mesh.cells[0].data].mean(axis=1), mesh.cell_data["group"][0], numbers)


def read_with_vtk(path: Path) -> Any:
    from vtkmodules.vtkFiltersVerdict import vtkCellSizeFilter
    from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

    reader: Any = vtkXMLUnstructuredGridReader()
    reader.SetFileName(str(path))
    sizer: Any = vtkCellSizeFilter()
    sizer.SetInputConnection(reader.GetOutputPort())
    sizer.Update()
    return sizer.GetOutput()


def check_strip_with_vtk(path: Path) -> None:
    from vtkmodules.util.numpy_support import vtk_to_numpy

    grid = read_with_vtk(path)
    to_array: Any = vtk_to_numpy
    points, cells = to_array(grid.GetPoints().GetData()), to_array(grid.GetCells().GetConnectivityArray())
    arrays = [grid.GetFieldData().GetArray(i) for i in range(grid.GetFieldData().GetNumberOfArrays())]
    numbers = {array.GetName(): array.GetValue(0) for array in arrays}
    groups = to_array(grid.GetCellData().GetArray("group"))
    check_strip(points, points[cells.reshape(-1, 4)].mean(axis=1), groups, numbers)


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

    grid = read_with_vtk(path)
    to_array: Any = vtk_to_numpy
    u, error = (to_array(grid.GetPointData().GetArray(name)) for name in ("u", "error"))
    check_fields(to_array(grid.GetPoints().GetData()), u, error)
    sizes = to_array(grid.GetCellData().GetArray("Area")) + to_array(grid.GetCellData().GetArray("Volume"))
    assert VTK_WEDGE not in {grid.GetCellType(c) for c in range(len(sizes))}  # whose sign depends on the version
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
        Path(folder, "strip.msh").write_text(STRIP, encoding="utf-8")
        subprocess.run([sheaf, "solve", f"{folder}/strip.msh", "--degree=1", f"--output={path}"], check=True)
        (check_strip_with_vtk if reader == "vtk" else check_strip_with_meshio)(path)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
