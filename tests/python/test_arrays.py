"""Host arrays are shared, converted or refused, and never outlive their memory."""

import array
import gc
import weakref
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest
import sheaf
from problems import Space, assert_close, evaluate, pointwise_text, vector_of
from sheaf import USE_POINTER, Ceed

SCALAR = Ceed().scalar_type()
READ_ONLY = np.frombuffer(np.array([1, 2, 3, 4], SCALAR).tobytes(), SCALAR)
MISALIGNED = np.frombuffer(bytearray(b"\0" + READ_ONLY.tobytes()), SCALAR, offset=1)
UNSHAREABLE = {
    "list": [1, 2, 3, 4],
    "integers": np.arange(1, 5),
    "half precision": np.arange(1, 5, dtype=np.float16),
    "swapped bytes": READ_ONLY.astype(READ_ONLY.dtype.newbyteorder()),
    "strided": np.repeat(READ_ONLY, 2)[::2],
    "reversed": np.array([4, 3, 2, 1], SCALAR)[::-1],
    "sliced rows": np.array([[1, 2, 0], [3, 4, 0]], SCALAR)[:, :2],
    "column-major": np.array([[1, 2], [3, 4]], SCALAR, order="F"),
    "read-only": READ_ONLY,
    "misaligned": MISALIGNED,
}


@pytest.mark.parametrize("given", UNSHAREABLE.values(), ids=UNSHAREABLE)
def test_converted_when_copied_and_refused_when_shared(cpu: Ceed, given: Any) -> None:
    vector = cpu.Vector(4)
    vector.set_array(given)
    with pytest.raises((TypeError, ValueError), match="'array'.*cannot be shared"):
        vector.set_array(given, cmode=USE_POINTER)
    assert list(vector.to_numpy()) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("given", "phrase"),
    [
        ([1, 2, 3], "has 3 entries, but 4 are needed"),
        (np.ones(4, complex), "complex128"),
        (["1", "2", "3", "4"], "cannot be converted"),
        (None, "cannot be converted"),
        (np.ones(12), "has 12 entries, but 4 are needed"),
        (np.ma.masked_equal([1, 2, 3, 4], 2), "masked"),
    ],
)
def test_unusable_values(cpu: Ceed, given: Any, phrase: str) -> None:
    with pytest.raises((TypeError, ValueError), match=phrase):
        cpu.Vector(4).set_array(given)


def test_indices(cpu: Ceed) -> None:
    assert_close(
        cpu.ElemRestriction(2, 2, 1, 1, 3, np.array([[0, 1], [1, 2]], np.uint64)).get_multiplicity(), [1, 2, 1]
    )
    assert_close(cpu.ElemRestriction(0, 2, 1, 1, 3, []).get_multiplicity(), [0, 0, 0])
    for offsets, phrase in ([0, 2**32], "do not all fit int32"), ([0.0, 1.5], "float64"), ([0], "2 are needed"):
        with pytest.raises((TypeError, ValueError), match=phrase):
            cpu.ElemRestriction(1, 2, 1, 1, 3, offsets)
    with pytest.raises(ValueError, match="'orients'.*do not all fit bool"):
        cpu.OrientedElemRestriction(1, 2, 1, 1, 3, [0, 1], [1, -1])
    with pytest.raises(ValueError, match="'curl_orients' has 2 entries, but 6"):
        cpu.CurlOrientedElemRestriction(1, 2, 1, 1, 3, [0, 1], [1, -1])
    with pytest.raises(sheaf.Error):
        cpu.ElemRestrictionAtPoints(1, 1, 1, 1, [2, 2**30, 0])


def test_connectivity_in_any_order_but_only_its_own_shape(cpu: Ceed) -> None:
    cells, gathered = np.array([[0, 1], [1, 2], [2, 3]]), cpu.Vector(6)
    cpu.ElemRestriction(3, 2, 1, 1, 4, cells[:, [1, 0]]).apply(vector_of(cpu, range(4)), gathered)
    assert_close(gathered, [1, 0, 2, 1, 3, 2])
    assert_close(cpu.ElemRestriction(1, 4, 1, 1, 4, np.arange(4).reshape(1, 2, 2)).get_multiplicity(), 1)
    with pytest.raises(ValueError, match="'offsets' has 30 entries, but 20"):
        cpu.ElemRestriction(10, 2, 1, 1, 4, np.zeros((10, 3), int))
    with pytest.raises(ValueError, match=r"shape \(2, 3\), but the other arguments call for \(3, 2\)"):
        cpu.ElemRestriction(3, 2, 1, 1, 4, cells.T)


@pytest.mark.parametrize(
    ("name", "shape"),
    [("interp", (3, 4)), ("grad", (4, 2, 3)), ("grad", (4, 3, 2)), ("grad", (4, 6)), ("qref", (4, 2))],
)
def test_tables_of_the_wrong_shape(cpu: Ceed, name: str, shape: tuple[int, ...]) -> None:
    tables = {"interp": np.ones((4, 3)), "grad": np.ones((2, 4, 3)), "qref": np.ones((2, 4)), "qweight": np.ones(4)}
    assert cpu.BasisH1(sheaf.TRIANGLE, 1, 3, 4, **tables).get_num_nodes() == 3
    with pytest.raises(ValueError, match=f"'{name}' has shape"):
        cpu.BasisH1(sheaf.TRIANGLE, 1, 3, 4, **{**tables, name: np.ones(shape)})


def test_short_matrices(cpu: Ceed) -> None:
    with pytest.raises(ValueError, match="'grad' has 12 entries, but 24"):
        cpu.BasisH1(sheaf.TRIANGLE, 1, 3, 4, np.ones(12), np.ones(12), None, np.ones(4))
    with pytest.raises(ValueError, match="'interp1d' has 5 entries, but 6"):
        cpu.BasisTensorH1(1, 1, 2, 3, np.ones(5), None, None, None)
    fine, coarse = Space(cpu), Space(cpu, P=2)
    with pytest.raises(ValueError, match="'interp_C_to_F' has 5 entries, but 6"):
        fine.mass().multigrid_create_h1(vector_of(cpu, [1] * 11), coarse.restriction, coarse.basis, np.ones(5))


def test_numpy_shares_a_vector_on_a_cpu(cpu: Ceed) -> None:
    vector = vector_of(cpu, [1, 2])
    view, exported, copy = np.asarray(vector), np.from_dlpack(vector), np.array(vector)
    view[0] = 5
    vector.scale(2)
    assert list(view) == list(exported) == [10, 4] and list(copy) == [1, 2]
    assert not hasattr(vector, "__cuda_array_interface__")
    with pytest.raises(sheaf.Error, match="no valid data"):
        np.asarray(cpu.Vector(2))


def test_buffers_are_shared_and_never_freed(cpu: Ceed) -> None:
    buffer, vector = array.array(np.dtype(SCALAR).char, [1, 2]), cpu.Vector(2)
    vector.set_array(buffer, cmode=sheaf.OWN_POINTER)
    vector.scale(3)
    del vector
    assert list(buffer) == [3, 6]


def test_a_copy_lets_go_of_the_lent_array(ceed: Ceed) -> None:
    lent, vector = np.array([1, 2], SCALAR), ceed.Vector(2)
    vector.set_array(lent, cmode=USE_POINTER)
    with pytest.raises(sheaf.Error, match="read access"), vector.array_read():
        vector.set_array([3, 4])
    assert_close(vector, [1, 2])
    vector.set_array([3, 4])
    vector.scale(2).sync_array()
    assert list(lent) == [1, 2] and list(vector.to_numpy()) == [6, 8]
    with pytest.raises(sheaf.Error, match="no borrowed array"):
        vector.take_array()


def test_host_arrays_by_dlpack(cpu: Ceed) -> None:
    values, vector = np.array([1, 2], SCALAR), cpu.Vector(2)
    for export in values.__dlpack__, lambda stream=None: values.__dlpack__():  # the second knows no versions
        offered = SimpleNamespace(__dlpack__=export, __dlpack_device__=values.__dlpack_device__)
        vector.set_array(offered, cmode=USE_POINTER)
        vector.scale(2)
        vector.set_array(offered)
        vector.scale(5)
    assert list(values) == [4, 8] and list(vector.to_numpy()) == [20, 40]
    with pytest.raises((ValueError, BufferError), match="not writeable|readonly"):
        cpu.Vector(4).set_array(SimpleNamespace(__dlpack__=READ_ONLY.__dlpack__), cmode=USE_POINTER)


def test_empty_vectors(ceed: Ceed) -> None:
    vector = ceed.Vector(0)
    vector.set_array([])
    with vector.array() as values:
        assert values.shape == (0,)
    assert vector.to_numpy().shape == np.asarray(vector).shape == (0,) and vector.norm() == 0


def test_views_stay_right_when_the_library_would_pack_or_free(cpu: Ceed) -> None:
    space = Space(cpu, nelem=500)
    qdata = vector_of(cpu, np.arange(2000))
    with qdata.array_read() as view:
        mass = space.mass(qdata=qdata)
    for _ in range(10):
        mass @ np.ones(space.size)
    qdata.set_array(np.zeros(2000, SCALAR), cmode=USE_POINTER)
    del mass, qdata
    assert np.array_equal(view, np.arange(2000))


def test_a_lent_array_lives_as_long_as_any_operator_uses_it(ceed: Ceed) -> None:
    fine, coarse = Space(ceed), Space(ceed, P=2)
    weights, qdata, total = fine.weights(), ceed.Vector(20), ceed.CompositeOperator()
    qdata.set_array(weights, cmode=USE_POINTER)
    watch = weakref.ref(weights)
    ones = vector_of(ceed, [1] * 11)
    total.add_sub(fine.mass(qdata=qdata).multigrid_create(ones, coarse.restriction, coarse.basis)[0])
    del weights, qdata, fine, coarse
    gc.collect()
    assert watch() is not None
    assert_close((total @ np.ones(6)).sum(), 1)
    del total
    assert watch() is None


def test_a_context_takes_sequences_as_scalars_and_buffers_as_bytes(cpu: Ceed) -> None:
    context, values = cpu.QFunctionContext(), np.array([1, 2], SCALAR)
    for given in [1, 2], range(1, 3), values.tobytes(), array.array("b", values.tobytes()):
        context.set_data(given)
        with context.data() as data:
            assert list(data) == [1, 2]
    with pytest.raises(TypeError, match="cannot be converted"):
        context.set_data("12")


@pytest.mark.parametrize("dtype", ["i8", "i4", "f4" if SCALAR == "float64" else "f8", ">f8", "c16", "?", "i4,f8"])
def test_a_context_refuses_numbers_of_another_type(cpu: Ceed, dtype: str) -> None:
    context = cpu.QFunctionContext()
    context.set_data([7])
    for cmode in sheaf.COPY_VALUES, USE_POINTER:
        with pytest.raises(TypeError, match=r"(astype|align=True).*tobytes\(\)"):
            context.set_data(np.ones(2, dtype), cmode=cmode)
    with context.data() as data:
        assert list(data) == [7]


def test_a_structured_array_is_a_struct(ceed: Ceed) -> None:
    text = "typedef struct { int power; double factor; } Law;\n"
    qfunction = ceed.QFunctionFromText(text + pointwise_text("((Law *)ctx)->factor * pow(u, ((Law *)ctx)->power)"))
    context = ceed.QFunctionContext()
    context.set_data(np.array((2, 0.5), np.dtype([("power", "i4"), ("factor", "f8")], align=True)))
    qfunction.set_context(context)
    del context
    assert_close(evaluate(ceed, qfunction, [2, 4]), [2, 8])
