"""A first operator: the mass matrix of a quarter of an annulus, whose entries sum to its area.

usage: python first_operator.py [RESOURCE]
"""

import sys

import numpy as np
import sheaf

ceed = sheaf.Ceed(sys.argv[1] if len(sys.argv) > 1 else "/cpu/self")
across, P, Q = 8, 5, 6  # elements along each axis; nodes and quadrature points along each axis of an element

# The mesh: a square grid of nodes, bent around the origin. `offsets` lists the nodes of each element.
side = across * (P - 1) + 1
nelem, nnodes = across**2, side**2
first = (P - 1) * np.arange(across)
line = first[:, None] + np.arange(P)
offsets = side * line[:, None, :, None] + line[None, :, None, :]
places = np.empty(side)
places[line] = (np.arange(across)[:, None] + (ceed.lobatto_quadrature(P)[0] + 1) / 2) / across
radius, angle = np.meshgrid(1 + places, np.pi / 2 * places)
coordinates = ceed.Vector(2 * nnodes)
coordinates.set_array([radius * np.cos(angle), radius * np.sin(angle)])

# Restrictions gather each element's values, and bases evaluate them at its quadrature points.
x_restriction = ceed.ElemRestriction(nelem, P * P, 2, nnodes, 2 * nnodes, offsets)
u_restriction = ceed.ElemRestriction(nelem, P * P, 1, 1, nnodes, offsets)
q_restriction = ceed.StridedElemRestriction(nelem, Q * Q, 1, nelem * Q * Q, sheaf.STRIDES_BACKEND)
x_basis = ceed.BasisTensorH1Lagrange(2, 2, P, Q, sheaf.GAUSS)
u_basis = ceed.BasisTensorH1Lagrange(2, 1, P, Q, sheaf.GAUSS)

# An operator from the gallery finds the area that each quadrature point stands for.
areas = ceed.Vector(nelem * Q * Q)
setup = ceed.Operator(ceed.QFunctionByName("Mass2DBuild"))
setup.set_field("dx", x_restriction, x_basis, sheaf.VECTOR_ACTIVE)
setup.set_field("weights", sheaf.ELEMRESTRICTION_NONE, x_basis, sheaf.VECTOR_NONE)
setup.set_field("qdata", q_restriction, sheaf.BASIS_NONE, sheaf.VECTOR_ACTIVE)
setup.apply(coordinates, areas)

# The physics at a point is C, which Sheaf compiles and caches.
physics = ceed.QFunctionFromText("""
CEED_QFUNCTION(Mass)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt i = 0; i < Q; i++) out[0][i] = in[0][i] * in[1][i];
  return 0;
}""")
physics.add_input("u", 1, sheaf.EVAL_INTERP)
physics.add_input("area", 1, sheaf.EVAL_NONE)
physics.add_output("v", 1, sheaf.EVAL_INTERP)

mass = ceed.Operator(physics)
mass.set_field("u", u_restriction, u_basis, sheaf.VECTOR_ACTIVE)
mass.set_field("area", q_restriction, sheaf.BASIS_NONE, areas)
mass.set_field("v", u_restriction, u_basis, sheaf.VECTOR_ACTIVE)

area, exact = (mass @ np.ones(nnodes)).sum(), 3 * np.pi / 4
print(f"area {area:.10f}, exact {exact:.10f}")
sys.exit(0 if abs(area - exact) < max(1e-10, 200 * sheaf.EPSILON) else 1)
