"""Finite elements on your own part: meshes, heat and solid problems, and their results. docs/fem.md is the guide."""

from .mesh import Group as Group
from .mesh import Mesh as Mesh
from .problem import Problem as Problem
from .problem import Report as Report
from .problems import Elasticity as Elasticity
from .problems import Heat as Heat
from .problems import NeoHookean as NeoHookean
from .space import Cells as Cells
from .space import Space as Space
from .space import solve as solve
