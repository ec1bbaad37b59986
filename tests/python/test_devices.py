"""GPU arrays. Those of other libraries need a real GPU; Sheaf's own also run on the emulator."""

import gc
import os
import sys
import weakref
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest
from problems import Space, assert_close, linear_mass_matrix, vector_of
from sheaf import MEM_DEVICE, NORM_1, USE_POINTER, Ceed, DeviceArray


def by_interface(array: Any, **changes: Any) -> Any:
    """The same memory, offered only through __cuda_array_interface__."""
    return SimpleNamespace(__cuda_array_interface__={**array.__cuda_array_interface__, **changes}, owner=array)


def by_dlpack(array: Any) -> Any:
    return SimpleNamespace(__dlpack__=array.__dlpack__, __dlpack_device__=array.__dlpack_device__)


def import_for(gpu: Ceed, name: str) -> Any:
    if "SHEAF_EMULATOR_TARGET" in os.environ or not gpu.get_resource().startswith("/gpu/cuda"):
        pytest.skip("needs a real CUDA device")
    if not pytest.importorskip(f"{name}.cuda").is_available():
        pytest.skip(f"{name} cannot use the GPU")
    return sys.modules[name]


@pytest.fixture
def cupy(gpu: Ceed) -> Any:
    return import_for(gpu, "cupy")


@pytest.fixture
def torch(gpu: Ceed) -> Any:
    return import_for(gpu, "torch")


@pytest.mark.parametrize("wrap", [by_interface, by_dlpack])
def test_two_vectors_share_device_memory(gpu: Ceed, wrap: Any) -> None:
    first, second, copy = vector_of(gpu, [1, 2, 3]), gpu.Vector(3), gpu.Vector(3)
    second.set_array(wrap(first), MEM_DEVICE, USE_POINTER)
    copy.set_array(wrap(first), MEM_DEVICE)
    for expected in [2, 4, 6], [4, 8, 12]:  # reading on the host must not leave a stale copy there
        second.scale(2)
        assert_close(first, expected)
    with first.array() as values:
        values[0] = 9
    assert_close(second, [9, 8, 12])
    assert_close(copy, [1, 2, 3])
    watch = weakref.ref(first)
    del first, values
    gc.collect()
    assert watch() is not None
    del second
    gc.collect()
    assert watch() is None


def test_unusable_device_arrays(gpu: Ceed) -> None:
    source, vector = vector_of(gpu, [1, 2]), gpu.Vector(2)
    address, size = source.__cuda_array_interface__["data"][0], np.dtype(gpu.scalar_type()).itemsize
    for given, phrase in [
        (by_interface(source, typestr="<i4"), "holds int32"),
        (by_interface(source, shape=(2,), strides=(2 * size,)), "not c_contiguous"),
        (by_interface(source, shape=(1,)), "has 1 entries"),
        (by_interface(source, data=(address + 1, False)), "not aligned"),
        (by_interface(source, data=(address, True)), "not writeable"),
        (np.ones(2), "needs MEM_HOST"),
    ]:
        with pytest.raises((TypeError, ValueError), match=phrase):
            vector.set_array(given, MEM_DEVICE, USE_POINTER)
    with pytest.raises(TypeError, match="is on a GPU"):
        vector.set_array(source)
    assert not np.asarray(source).flags.writeable


def test_device_arrays_are_copied_in_any_order(gpu: Ceed) -> None:
    source, vector = vector_of(gpu, range(6)), gpu.Vector(4)
    address, size = source.__cuda_array_interface__["data"][0], np.dtype(gpu.scalar_type()).itemsize
    vector.set_array(
        by_interface(source, data=(address + size, True), shape=(2, 2), strides=(-size, 4 * size)), MEM_DEVICE
    )
    assert_close(vector, [1, 5, 0, 4])


def test_a_copy_lets_go_of_a_lent_device_array(gpu: Ceed) -> None:
    lent, vector, context = vector_of(gpu, [1, 2]), gpu.Vector(2), gpu.QFunctionContext()
    vector.set_array(lent, MEM_DEVICE, USE_POINTER)
    context.set_data(lent, MEM_DEVICE, USE_POINTER)
    vector.set_array([3, 4])
    context.set_data([5, 6])
    with context.data(memtype=MEM_DEVICE):
        assert_close(vector.scale(2), [6, 8])
    assert_close(lent, [1, 2])


def test_dlpack_keeps_read_only(gpu: Ceed) -> None:
    _, columns = Space(gpu, P=2).mass().csr().get_pattern(MEM_DEVICE)
    if not isinstance(columns, DeviceArray) or np.lib.NumpyVersion(np.__version__) < "2.1.0":
        pytest.skip("needs Sheaf's own device arrays, and NumPy 2.1")
    with pytest.raises(BufferError):
        columns.__dlpack__()
    assert gpu.ElemRestriction(16, 1, 1, 1, 6, by_dlpack(columns), MEM_DEVICE).get_multiplicity().norm(NORM_1) == 16
    with pytest.raises(ValueError, match="not writeable"):
        gpu.QFunctionContext().set_data(by_dlpack(columns), MEM_DEVICE, USE_POINTER)


def test_device_views_and_products(gpu: Ceed) -> None:
    source, target = vector_of(gpu, range(6)), gpu.Vector(6)
    with source.array_read(2, 3, memtype=MEM_DEVICE) as view:
        assert view.shape == (2, 3)
        target.set_array(view, MEM_DEVICE)
    assert_close(Space(gpu, P=2).mass() @ by_interface(target), linear_mass_matrix(5) @ range(6))


def test_cupy_arrays_come_in(gpu: Ceed, cupy: Any) -> None:
    for wrap in by_interface, by_dlpack:
        array, vector = cupy.arange(5, dtype=gpu.scalar_type()), gpu.Vector(3)
        vector.set_array(wrap(array[2:]), MEM_DEVICE, USE_POINTER)
        vector.scale(2)
        assert array.tolist() == [0, 1, 4, 6, 8]
        array += 1
        assert_close(vector, [5, 7, 9])
        vector.set_array(wrap(array[::-2]), MEM_DEVICE)
        assert_close(vector, [9, 5, 1])
        with pytest.raises(TypeError, match="holds int64"):
            vector.set_array(wrap(cupy.arange(3)), MEM_DEVICE)
    offsets, orients = cupy.array([0, 1], "int32"), cupy.array([False, True])
    gathered = gpu.Vector(2)
    gpu.OrientedElemRestriction(1, 2, 1, 1, 2, offsets, orients, MEM_DEVICE).apply(vector_of(gpu, [1, 2]), gathered)
    assert_close(gathered, [1, -2])


def test_vectors_go_out_to_cupy(gpu: Ceed, cupy: Any) -> None:
    for export in cupy.asarray, cupy.from_dlpack:
        vector = vector_of(gpu, [1, 2, 3])
        array = export(vector)
        array *= 2
        assert_close(vector, [2, 4, 6])
        vector.scale(2)
        del vector
        gc.collect()
        assert array.tolist() == [4, 8, 12]
    assert cupy.asarray(gpu.Vector(0)).size == 0


def test_cupy_on_another_stream_and_with_csr(gpu: Ceed, cupy: Any) -> None:
    mass, matrix = Space(gpu, P=2).mass(), linear_mass_matrix(5)
    with cupy.cuda.Stream(non_blocking=True):
        product = cupy.asarray(mass @ cupy.arange(6, dtype=gpu.scalar_type()))
        assert_close(product.get(), matrix @ range(6))
    csr = mass.csr()
    for on_device, on_host in zip(csr.get_pattern(MEM_DEVICE), csr.get_pattern()):
        assert cupy.asarray(on_device).tolist() == on_host.tolist()
    assert_close(cupy.asarray(csr.assemble()).get(), matrix[matrix.nonzero()])


def test_torch(gpu: Ceed, torch: Any) -> None:
    tensor, vector = torch.arange(6, dtype=getattr(torch, gpu.scalar_type()), device="cuda"), gpu.Vector(6)
    product = torch.from_dlpack(Space(gpu, P=2).mass() @ tensor)
    assert product.is_cuda
    assert_close(product.cpu().numpy(), linear_mass_matrix(5) @ range(6))
    vector.set_array(tensor, MEM_DEVICE, USE_POINTER)
    vector.scale(2)
    assert tensor.tolist() == [0, 2, 4, 6, 8, 10]
    assert torch.as_tensor(vector, device="cuda").data_ptr() == tensor.data_ptr()
    assert vector.take_array(MEM_DEVICE) is tensor
    vector.set_array(tensor.reshape(2, 3).T, MEM_DEVICE)
    assert_close(vector, [0, 6, 2, 8, 4, 10])
    vector.set_array(tensor.cpu() + 1)
    assert_close(vector, [1, 3, 5, 7, 9, 11])


def test_numba(gpu: Ceed) -> None:
    cuda, vector = import_for(gpu, "numba").cuda, gpu.Vector(3)
    vector.set_array(cuda.to_device(np.array([1, 2, 3], gpu.scalar_type())), MEM_DEVICE, USE_POINTER)
    with vector.scale(2).array_read(memtype=MEM_DEVICE) as view:
        assert list(view.copy_to_host()) == [2, 4, 6]
