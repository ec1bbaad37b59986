// Compiles only if what src/gpu/vendor declares agrees with the vendor's header that CHECK_... names.
#include <cstddef>
#include <type_traits>

#include "gpu/vendor/cuda.h"
#include "gpu/vendor/hip.h"

// Sheaf passes handles and device addresses as void *, and enumerations as int.
template <class Ours, class Theirs>
constexpr bool Agree() {
  using Our = std::remove_cv_t<Ours>;
  using Their = std::remove_cv_t<Theirs>;
  if constexpr (std::is_same_v<Our, void *> || std::is_same_v<Our, const void *>)
    return std::is_pointer_v<Their> || std::is_same_v<Their, unsigned long long>;
  else if constexpr (std::is_pointer_v<Our> && std::is_pointer_v<Their>)
    return Agree<std::remove_pointer_t<Our>, std::remove_pointer_t<Their>>();
  else if constexpr (std::is_enum_v<Their>)
    return std::is_same_v<Our, int> && sizeof(Their) == sizeof(int);
  else
    return std::is_same_v<Our, Their>;
}

template <class Our, class... Ours, class Their, class... Theirs>
constexpr bool SignaturesAgree(Our (*)(Ours...), Their (*)(Theirs...)) {
  return Agree<Our, Their>() && (Agree<Ours, Theirs>() && ...);
}

static_assert(!SignaturesAgree((int (*)(int *)) nullptr, (int (*)(size_t *)) nullptr));

#define CUDA_ROW(member, name) static_assert(SignaturesAgree(CudaCalls{}.member, name), #name);
#define HIP_ROW(member, name) static_assert(SignaturesAgree(HipCalls{}.member, name), #name);
#define SAME(ours, theirs) static_assert((long)(ours) == (long)(theirs), #ours)

#if defined(CHECK_CUDA)
#include <cuda.h>

CUDA_DRIVER_SYMBOLS(CUDA_ROW)
CUDA_ROW(launch_with_attributes, cuLaunchKernelEx)
SAME(CUDA_LAUNCH_EARLY, CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION);
SAME(sizeof(CudaLaunchAttribute), sizeof(CUlaunchAttribute));
SAME(offsetof(CudaLaunchAttribute, value), offsetof(CUlaunchAttribute, value));
SAME(offsetof(CudaLaunch, shared_bytes), offsetof(CUlaunchConfig, sharedMemBytes));
SAME(offsetof(CudaLaunch, stream), offsetof(CUlaunchConfig, hStream));
SAME(offsetof(CudaLaunch, attributes), offsetof(CUlaunchConfig, attrs));
SAME(offsetof(CudaLaunch, num_attributes), offsetof(CUlaunchConfig, numAttrs));
SAME(0, CUDA_SUCCESS);
SAME(DRIVER_OUT_OF_MEMORY, CUDA_ERROR_OUT_OF_MEMORY);
SAME(PINNED_MAPPED, CU_MEMHOSTALLOC_DEVICEMAP);
SAME(FUNCTION_SHARED_BYTES, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
SAME(FUNCTION_LOCAL_BYTES, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
SAME(FUNCTION_REGISTERS, CU_FUNC_ATTRIBUTE_NUM_REGS);
SAME(CUDA_FUNCTION_MAX_DYNAMIC_SHARED, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
SAME(CUDA_FUNCTION_SHARED_PERCENT, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT);
SAME(CUDA_DEVICE_WARP_SIZE, CU_DEVICE_ATTRIBUTE_WARP_SIZE);
SAME(CUDA_DEVICE_MULTIPROCESSORS, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
SAME(CUDA_DEVICE_L2_BYTES, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
SAME(CUDA_DEVICE_MAJOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
SAME(CUDA_DEVICE_MINOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
SAME(CUDA_DEVICE_SHARED_PER_BLOCK, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
SAME(CUDA_DEVICE_SHARED_PER_MULTIPROCESSOR, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);

#elif defined(CHECK_NVRTC)
#include <nvrtc.h>

CUDA_COMPILER_SYMBOLS(CUDA_ROW)
SAME(0, NVRTC_SUCCESS);

#elif defined(CHECK_HIP)
#define __HIP_PLATFORM_AMD__
#define __HIP_DISABLE_CPP_FUNCTIONS__
#include <hip/hip_runtime_api.h>

HIP_DRIVER_SYMBOLS(HIP_ROW)
SAME(0, hipSuccess);
SAME(DRIVER_OUT_OF_MEMORY, hipErrorOutOfMemory);
SAME(PINNED_MAPPED, hipHostMallocMapped);
SAME(FUNCTION_SHARED_BYTES, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
SAME(FUNCTION_LOCAL_BYTES, HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
SAME(FUNCTION_REGISTERS, HIP_FUNC_ATTRIBUTE_NUM_REGS);
SAME(HIP_RANGE_COHERENCY, hipMemRangeAttributeCoherencyMode);
SAME(HIP_COARSE_GRAINED, hipMemRangeCoherencyModeCoarseGrain);
SAME(HIP_DEVICE_WARP_SIZE, hipDeviceAttributeWarpSize);
SAME(HIP_DEVICE_MULTIPROCESSORS, hipDeviceAttributeMultiprocessorCount);
SAME(HIP_DEVICE_SHARED_PER_BLOCK, hipDeviceAttributeMaxSharedMemoryPerBlock);
SAME(HIP_DEVICE_SHARED_PER_MULTIPROCESSOR, hipDeviceAttributeMaxSharedMemoryPerMultiprocessor);
static_assert(sizeof(hipDeviceProp_t) <= HIP_PROPERTIES_BYTES);
#if HIP_VERSION_MAJOR >= 6
HIP_ROW(get_properties, hipGetDevicePropertiesR0600)
SAME(HIP_6_ARCHITECTURE_OFFSET, offsetof(hipDeviceProp_t, gcnArchName));
#else
HIP_ROW(get_properties, hipGetDeviceProperties)
SAME(HIP_5_ARCHITECTURE_OFFSET, offsetof(hipDeviceProp_t, gcnArchName));
#endif

#elif defined(CHECK_HIPRTC)
#define __HIP_PLATFORM_AMD__
#include <hip/hiprtc.h>

HIP_COMPILER_SYMBOLS(HIP_ROW)
SAME(0, HIPRTC_SUCCESS);
#endif
