if(SHEAF_SINGLE_PRECISION)
  set(SHEAF_SCALAR_BITS 32)
else()
  set(SHEAF_SCALAR_BITS 64)
endif()
configure_file(../include/ceed/precision.h.in "${PROJECT_BINARY_DIR}/include/ceed/precision.h")

# What every object file of the library is compiled with.
add_library(sheaf_settings INTERFACE)
target_include_directories(sheaf_settings INTERFACE . ../include "${PROJECT_BINARY_DIR}/include")
target_compile_options(sheaf_settings INTERFACE ${SHEAF_WARNINGS} -fvisibility=hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

file(GLOB sources CONFIGURE_DEPENDS base/*.c math/*.c plan/*.c compress/*.c reference/*.c api/*.c api/*/*.c cpu/gen/*.c)
add_library(ceed SHARED ${sources})
add_library(Sheaf::ceed ALIAS ceed)
target_include_directories(ceed PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_link_libraries(ceed PRIVATE $<BUILD_INTERFACE:sheaf_settings> m ${CMAKE_DL_LIBS})
set_source_files_properties(api/library/constants.c PROPERTIES COMPILE_DEFINITIONS SHEAF_VERSION="${PROJECT_VERSION}")
include(../cmake/entry_points.cmake)
# At -O2, GCC does not vectorise loops of unknown length.
set_source_files_properties(api/qfunction/gallery.c PROPERTIES COMPILE_OPTIONS
  $<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O3>)

# Code that is compiled at run time includes each of these files as `prefix` and its path below `folder`.
function(embed prefix folder)
  list(TRANSFORM ARGN PREPEND "${folder}/")
  file(GLOB names RELATIVE "${folder}" CONFIGURE_DEPENDS ${ARGN})
  foreach(name IN LISTS names)
    list(APPEND SHEAF_EMBEDDED "${prefix}${name}=${folder}/${name}")
  endforeach()
  set(SHEAF_EMBEDDED "${SHEAF_EMBEDDED}" PARENT_SCOPE)
endfunction()

embed("" "${PROJECT_SOURCE_DIR}/include" ceed.h ceed/ceed*.h ceed/types.h ceed/macros.h ceed/deprecated.h ceed/interface/*.h)
embed("" "${PROJECT_BINARY_DIR}/include" ceed/precision.h)
embed(sheaf/ "${CMAKE_CURRENT_SOURCE_DIR}" gallery/*.h cpu/kernels.h cpu/simd/*.h plan/*.h base/*.h)
embed(sheaf/ "${CMAKE_CURRENT_SOURCE_DIR}/gpu/kernels" *.h)
embed(sheaf/ "${CMAKE_CURRENT_SOURCE_DIR}/jit" tracer/*.h)
embed(sheaf/gen/ "${CMAKE_CURRENT_SOURCE_DIR}/cpu/gen/embedded" *.h)
# These are empty: gpu/kernels/prelude.h has what a device can offer of them, and a host has its own.
foreach(stem assert float limits math stdbool stddef stdint stdio stdlib string)
  list(APPEND SHEAF_EMBEDDED "${stem}.h=" "c${stem}=")
endforeach()
list(APPEND SHEAF_EMBEDDED "algorithm=")

add_subdirectory(jit)
add_subdirectory(cpu)
add_subdirectory(gpu)
