target_sources(ceed PRIVATE
  bands.c blocks.c engine.c factors.c feeds.c footprint.c held.c operands.c pointwise.c port.c prepare.c products.c
  route.c run.c shape.c transform.c vector.c)

# The same kernels for each instruction set. Further arguments are the compiler's options for it.
function(add_kernel_set name)
  add_library(kernels_${name} OBJECT simd/table.c)
  target_link_libraries(kernels_${name} PRIVATE sheaf_settings)
  target_compile_definitions(kernels_${name} PRIVATE KERNEL_TABLE=${name}_kernels)
  target_compile_options(kernels_${name} PRIVATE -ffp-contract=fast ${ARGN})
  target_sources(ceed PRIVATE $<TARGET_OBJECTS:kernels_${name}>)
endfunction()

add_kernel_set(baseline)
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" SHEAF_X86_64)
if(SHEAF_X86_64)
  add_kernel_set(avx2 -mavx2 -mfma)
  add_kernel_set(avx512 -mavx512f -mavx512dq -mavx512vl -mfma)
endif()

option(SHEAF_OPENMP "Offer threads, if the compiler has OpenMP" ON)
if(SHEAF_OPENMP)
  find_package(OpenMP QUIET COMPONENTS C)
endif()
if(SHEAF_OPENMP AND OpenMP_C_FOUND)
  target_link_libraries(ceed PRIVATE $<BUILD_INTERFACE:OpenMP::OpenMP_C>)
endif()
