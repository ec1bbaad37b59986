"""The materials and conditions of each physics. A second of one kind on one group replaces the first."""

from collections.abc import Sequence
from typing import Any

from ._library import fem
from ._values import Number, Value, components
from .problem import GroupName, Problem


class Heat(Problem):
    """Steady conduction. A law sets `flux`, such as -k * grad_u, and perhaps `source`."""

    _physics = fem.SHEAF_HEAT

    def material(self, group: GroupName, conductivity: Number) -> None:
        self._state(fem.SheafProblemSetConductivity, group, 1, conductivity=conductivity)

    def fix(self, group: GroupName, temperature: Number) -> None:
        self._state(fem.SheafProblemFix, group, 1, fem.SHEAF_ALL, temperature=temperature)

    def source(self, group: GroupName, source: Number) -> None:
        """Heat made, per volume."""
        self._state(fem.SheafProblemSetSource, group, 1, source=source)

    def flux(self, group: GroupName, flux: Number) -> None:
        """Heat that flows in, per area."""
        self._state(fem.SheafProblemSetFlux, group, 1, flux=flux)

    def convection(self, group: GroupName, coefficient: Number, ambient: Number) -> None:
        """coefficient * (u - ambient) flows out, per area."""
        self._state(fem.SheafProblemSetConvection, group, 1, coefficient=coefficient, ambient=ambient)


class Elasticity(Problem):
    """A solid at small strain, which on a flat mesh is plane. A law sets `stress`, and perhaps `force`."""

    _physics = fem.SHEAF_ELASTICITY

    def material(self, group: GroupName, young: Number, poisson: Number) -> None:
        self._state(fem.SheafProblemSetModuli, group, 1, young=young, poisson=poisson)

    def fix(
        self, group: GroupName, displacement: Value | Sequence[Number | None] | None = None, **axes: Number
    ) -> None:
        """Fixes the displacement, by default at zero. None leaves a component free, as `fix(group, z=0)` leaves two."""
        if axes and (displacement is not None or not set(axes) <= set(self.mesh.axes)):
            raise TypeError(f"Give either a displacement, or some of {', '.join(self.mesh.axes)}")
        value: Any = displacement
        chosen = fem.SHEAF_ALL
        if displacement is None:
            value = [axes.get(axis) if axes else 0 for axis in self.mesh.axes]
        if not callable(value):
            parts = components(value, self._size, "displacement")
            chosen = sum(1 << axis for axis, part in enumerate(parts) if part is not None)
            value = [0 if part is None else part for part in parts]
        self._state(fem.SheafProblemFix, group, self._size, chosen, displacement=value)

    def body_force(self, group: GroupName, force: Value) -> None:
        """Force per undeformed volume."""
        self._state(fem.SheafProblemSetBodyForce, group, self._size, force=force)

    def traction(self, group: GroupName, traction: Value) -> None:
        """Force per undeformed area, of fixed direction."""
        self._state(fem.SheafProblemSetTraction, group, self._size, traction=traction)

    def pressure(self, group: GroupName, pressure: Number) -> None:
        """Pushes inwards. At finite strain it follows the deformed surface."""
        self._state(fem.SheafProblemSetPressure, group, 1, pressure=pressure)


class NeoHookean(Elasticity):
    """A solid at finite strain. The `stress` of a law is then the first Piola-Kirchhoff stress."""

    _physics = fem.SHEAF_NEO_HOOKEAN
