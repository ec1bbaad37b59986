"""What scripts written for libCEED's package use, with its names and keywords."""

import ctypes
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import sheaf as libceed
from problems import Space, assert_close, linear_mass_matrix, pointwise_text, vector_of
from sheaf import Ceed

OFFSETS = np.array([0, 1, 1, 2, 2, 3], np.int32)


def test_constants() -> None:
    assert libceed.mem_types == {libceed.MEM_HOST: "host", libceed.MEM_DEVICE: "device"}
    assert libceed.copy_modes == {0: "copy values", 1: "use pointer", 2: "own pointer"}
    assert libceed.transpose_modes == {libceed.NOTRANSPOSE: "no transpose", libceed.TRANSPOSE: "transpose"}
    assert list(libceed.eval_modes) == [0, 1, 2, 4, 8, 16] and libceed.eval_modes[libceed.EVAL_CURL] == "curl"
    assert libceed.quad_modes[libceed.GAUSS_LOBATTO] == "Gauss Lobatto"
    assert len(libceed.elem_topologies) == 7 and libceed.elem_topologies[libceed.HEX] == "hexahedron"
    assert libceed.norm_types[libceed.NORM_MAX] == "max norm"
    assert libceed.EPSILON == {"float64": 1e-16, "float32": 6e-8}[Ceed().scalar_type()]


def test_ceed(cpu: Ceed) -> None:
    assert Ceed(resource="/cpu/self/ref/serial", on_error="abort").get_resource() == "/cpu/self/ref/serial"
    assert cpu.get_preferred_memtype() == libceed.MEM_HOST
    assert str(cpu).startswith(f"Ceed\n  Ceed Resource: {cpu.get_resource()}\n  Preferred MemType: host\n")
    assert_close(cpu.gauss_quadrature(q=2), [[-(3**-0.5), 3**-0.5], [1, 1]])
    assert_close(cpu.lobatto_quadrature(q=3), [[-1, 0, 1], [1 / 3, 4 / 3, 1 / 3]])


def test_vector_arithmetic(ceed: Ceed) -> None:
    x, y = vector_of(ceed, [1, -2, 4]), ceed.Vector(size=3)
    assert len(x) == x.get_length() == 3 and isinstance(x, libceed.Vector)
    assert_close([x.norm(libceed.NORM_1), x.norm(), x.norm(normtype=libceed.NORM_MAX)], [7, 21**0.5, 4])
    y.set_value(value=2)
    assert_close(y.axpy(alpha=3, x=x).scale(alpha=2), [10, -8, 28])
    assert_close(y.pointwise_mult(x=x, y=x).reciprocal(), [1, 1 / 4, 1 / 16])
    y.copy_from(vec_source=x)
    assert_close(y.axpby(alpha=3, beta=4, x=x), [7, -14, 28])
    assert str(x) == "CeedVector length 3\n  1.000000\n  -2.000000\n  4.000000\n"


def test_vector_arrays(ceed: Ceed) -> None:
    vector = ceed.Vector(6)
    with vector.array_write(2, 3) as array:
        array[:] = [[1, 2, 3], [4, 5, 6]]
    vector.get_array(memtype=libceed.MEM_HOST)[0] = 9
    vector.restore_array()
    view = vector.get_array_read()
    assert not view.flags.writeable and list(view) == [9, 2, 3, 4, 5, 6]
    with pytest.raises(Exception, match="read access"):
        vector.set_value(0)
    vector.restore_array_read()
    lent = np.ones(6, ceed.scalar_type())
    vector.set_array(array=lent, memtype=libceed.MEM_HOST, cmode=libceed.USE_POINTER)
    vector.scale(5).sync_array(memtype=libceed.MEM_HOST)
    assert_close(lent, 5)
    assert vector.take_array() is lent
    vector.set_value(0)
    assert_close(lent, 5)


@pytest.mark.parametrize(
    ("kind", "extra", "expected"),
    [
        ("", {}, [1, 2, 2, 3, 3, 4]),
        ("Oriented", {"orients": np.array([0, 1, 0, 0, 1, 1], bool)}, [1, -2, 2, 3, -3, -4]),
        ("CurlOriented", {"curl_orients": np.array([0, 0, 1, -1, 0, 0] * 3, np.int8)}, [2, -1, 3, -2, 4, -3]),
    ],
)
def test_restrictions(ceed: Ceed, cpu: Ceed, kind: str, extra: dict[str, Any], expected: list[int]) -> None:
    arguments = {"nelem": 3, "elemsize": 2, "ncomp": 1, "compstride": 1, "lsize": 4, "offsets": OFFSETS, **extra}
    restriction = getattr(ceed, f"{kind}ElemRestriction")(**arguments, cmode=libceed.USE_POINTER)
    back, gathered = restriction.create_vector()
    restriction.apply(u=vector_of(ceed, [1, 2, 3, 4]), v=gathered, request=libceed.REQUEST_ORDERED)
    assert_close(gathered, expected)
    back.set_value(0)
    restriction.T.apply(gathered, back)
    assert_close(back, [1, 4, 6, 4])

    blocked = getattr(cpu, f"Blocked{kind}ElemRestriction")(blksize=2, **arguments)
    block, back = cpu.Vector(4), vector_of(cpu, [0] * 4)
    blocked.apply_block(0, vector_of(cpu, [1, 2, 3, 4]), block)
    assert_close(block, [expected[i] for i in (0, 2, 1, 3)])
    blocked.transpose.apply_block(block=0, u=block, v=back)
    assert_close(back, [1, 4, 3, 0])


def test_strided_restrictions_and_queries(cpu: Ceed) -> None:
    strides, u = np.array([2, 4, 1], np.int32), vector_of(cpu, [1, 2, 3, 4])
    plain = cpu.StridedElemRestriction(nelem=2, elemsize=2, ncomp=1, lsize=4, strides=strides)
    blocked = cpu.BlockedStridedElemRestriction(nelem=2, elemsize=2, blksize=2, ncomp=1, lsize=4, strides=strides)
    for restriction, expected in (plain, [1, 3, 2, 4]), (blocked, [1, 2, 3, 4]):
        nothing, gathered = restriction.create_vector(createLvec=False)
        restriction.apply(u, gathered)
        assert nothing is None
        assert_close(gathered, expected)
    assert list(plain.get_e_layout()) == [1, 2, 2] and list(plain.get_l_layout()) == [2, 4, 1]
    assert "strides [2, 4, 1]" in str(plain)
    assert_close(cpu.ElemRestriction(3, 2, 1, 1, 4, OFFSETS).get_multiplicity(), [1, 2, 2, 1])


def test_tensor_bases(ceed: Ceed) -> None:
    lagrange = ceed.BasisTensorH1Lagrange(dim=1, ncomp=1, P=3, Q=4, qmode=libceed.GAUSS)
    points, weights = lagrange.get_q_ref_1d(), lagrange.get_q_weight_1d()
    assert_close([points, weights], ceed.gauss_quadrature(4))
    interp, grad = lagrange.get_interp_1d(), lagrange.get_grad_1d()
    assert interp.shape == (12,) and not interp.flags.writeable
    assert_close(lagrange.get_collocated_grad_1d().reshape(4, 4) @ points**2, 2 * points)
    basis = ceed.BasisTensorH1(1, 1, P1d=3, Q1d=4, interp1d=interp, grad1d=grad, qref1d=points, qweight1d=weights)
    assert (basis.get_num_nodes(), basis.get_num_quadrature_points()) == (3, 4)
    at_points, at_nodes = ceed.Vector(4), ceed.Vector(3)
    basis.apply(nelem=1, emode=libceed.EVAL_GRAD, u=vector_of(ceed, [1, 0, 1]), v=at_points)
    assert_close(at_points, 2 * points)
    basis.apply(1, libceed.EVAL_WEIGHT, libceed.VECTOR_NONE, at_points)
    basis.T.apply(1, libceed.EVAL_INTERP, at_points, at_nodes)
    assert_close(at_nodes, [1 / 3, 4 / 3, 1 / 3])


@pytest.mark.parametrize(
    ("kind", "topo", "name", "mode", "values", "derivatives"),
    [
        ("H1", libceed.TRIANGLE, "grad", libceed.EVAL_GRAD, 1, 2),
        ("Hdiv", libceed.QUAD, "div", libceed.EVAL_DIV, 2, 1),
        ("Hcurl", libceed.TRIANGLE, "curl", libceed.EVAL_CURL, 2, 1),
        ("Hcurl", libceed.TET, "curl", libceed.EVAL_CURL, 3, 3),
    ],
)
def test_dense_bases(ceed: Ceed, kind: str, topo: int, name: str, mode: int, values: int, derivatives: int) -> None:
    random = np.random.default_rng(1)
    shapes = {"interp": (4 * values, 3), name: (4 * derivatives, 3), "qref": (topo >> 16, 4), "qweight": (4,)}
    arrays = {key: random.random(shape).astype(ceed.scalar_type()) for key, shape in shapes.items()}
    basis = getattr(ceed, f"Basis{kind}")(topo=topo, ncomp=1, nnodes=3, nqpts=4, **arrays)
    for emode, matrix in (libceed.EVAL_INTERP, arrays["interp"]), (mode, arrays[name]):
        result = ceed.Vector(len(matrix))
        basis.apply(1, emode, vector_of(ceed, [1, 2, 3]), result)
        assert_close(result, matrix @ [1, 2, 3])


def test_compiled_qfunction_with_a_context(ceed: Ceed, tmp_path: Path) -> None:
    header, library = tmp_path / "scale.h", tmp_path / "scale.so"
    header.write_text("#include <ceed.h>\n" + pointwise_text("u * ((CeedScalar *)ctx)[1]", "Scale"))
    exported = "-DCEED_QFUNCTION(name)=int name"
    subprocess.run(
        ["cc", "-shared", "-fPIC", exported, "-I", libceed.get_include(), "-xc", header, "-o", library], check=True
    )
    qfunction = ceed.QFunction(vlength=1, f=ctypes.CDLL(str(library)).Scale, source=f"{header}:Scale")
    qfunction.add_input(fieldname="u", size=1, emode=libceed.EVAL_NONE)
    qfunction.add_output(fieldname="v", size=1, emode=libceed.EVAL_NONE)
    context, result = ceed.QFunctionContext(), ceed.Vector(2)
    context.set_data(data=np.array([0, 3], ceed.scalar_type()))
    qfunction.set_context(ctx=context)
    qfunction.apply(q=2, inputs=[vector_of(ceed, [1, 2])], outputs=[result])
    assert_close(result, [3, 6])
    with context.data() as data:
        assert list(data) == [0, 3]
        data[1] = 5
    qfunction.apply(2, [vector_of(ceed, [1, 2])], [result])
    assert_close(result, [5, 10])
    assert "Scale" in str(qfunction) and "CeedQFunctionContext" in str(context)
    ceed.IdentityQFunction(size=1, inmode=libceed.EVAL_INTERP, outmode=libceed.EVAL_INTERP).apply(
        2, [vector_of(ceed, [7, 8])], [result]
    )
    assert_close(result, [7, 8])


def test_operators(ceed: Ceed) -> None:
    mass, matrix = Space(ceed, P=2).mass(), linear_mass_matrix(5)
    mass.name("mass")
    mass.check()
    assert str(mass).startswith("CeedOperator - mass\n")
    twice = ceed.CompositeOperator()
    twice.add_sub(subop=mass)
    twice.add_sub(mass)
    u, v = vector_of(ceed, range(6)), ceed.Vector(6)
    mass.apply(u=u, v=v)
    twice.apply_add(u, v, request=libceed.REQUEST_IMMEDIATE)
    assert_close(v, 3 * matrix @ range(6))
    for kind in "diagonal", "point_block_diagonal":
        getattr(mass, f"linear_assemble_{kind}")(d=v)
        getattr(twice, f"linear_assemble_add_{kind}")(v)
        assert_close(v, 3 * matrix.diagonal())


@pytest.mark.parametrize("kind", ["", "_tensor_h1", "_h1"])
def test_multigrid(ceed: Ceed, kind: str) -> None:
    fine, coarse = Space(ceed, P=3), Space(ceed, P=2)
    given = {"interp_C_to_F": np.array([1, 0, 0.5, 0.5, 0, 1], ceed.scalar_type())} if kind else {}
    operator, prolong, restrict = getattr(fine.mass(), f"multigrid_create{kind}")(
        p_mult_fine=vector_of(ceed, [1] * 11), rstr_coarse=coarse.restriction, basis_coarse=coarse.basis, **given
    )
    u, on_coarse, on_fine = vector_of(ceed, range(6)), ceed.Vector(6), ceed.Vector(11)
    operator.apply(u, on_coarse)
    assert_close(on_coarse, linear_mass_matrix(5) @ range(6))
    prolong.apply(u, on_fine)
    assert_close(on_fine, np.arange(11) / 2)
    restrict.apply(vector_of(ceed, [1] * 11), on_coarse)
    assert_close(on_coarse, [1.5, 2, 2, 2, 2, 1.5])
