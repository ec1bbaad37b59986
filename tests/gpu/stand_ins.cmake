# Test-only GPU libraries, which `with` puts in place of the vendors'.
configure_file(with with COPYONLY)
add_custom_target(gpu_libraries)

# Each has a folder to itself. None is instrumented, because sanitizers cannot follow the emulator's fibers.
function(add_stand_in folder name version)
  add_library(stand_in_${folder} SHARED EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(stand_in_${folder} PROPERTIES
    OUTPUT_NAME ${name} SOVERSION ${version} CXX_STANDARD 17 LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
  target_include_directories(stand_in_${folder} PRIVATE $<TARGET_PROPERTY:sheaf_settings,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_options(stand_in_${folder} PRIVATE ${SHEAF_WARNINGS} -O1 -fno-sanitize=all)
  target_link_libraries(stand_in_${folder} PRIVATE ${CMAKE_DL_LIBS} pthread m)
  target_link_options(stand_in_${folder} PRIVATE LINKER:-Bsymbolic)
  add_dependencies(gpu_libraries stand_in_${folder})
endfunction()

file(GLOB driver CONFIGURE_DEPENDS emulator/*.c)
add_stand_in(cuda cuda 1 ${driver})
add_stand_in(nvrtc nvrtc 13 emulator/compiler.cpp)
target_compile_definitions(stand_in_nvrtc PRIVATE RELEASE=13)
# An older toolkit, for CUDA_HOME to name.
add_stand_in(older nvrtc 12 emulator/compiler.cpp)
target_compile_definitions(stand_in_older PRIVATE RELEASE=12)
set_target_properties(stand_in_older PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/older/lib")
set(language "${CMAKE_CURRENT_SOURCE_DIR}/emulator/cuda_language.h")
set_source_files_properties(emulator/compiler.cpp PROPERTIES
  COMPILE_DEFINITIONS "HOST_COMPILER=\"${CMAKE_CXX_COMPILER}\";LANGUAGE_HEADER=\"${language}\""
  OBJECT_DEPENDS "${language};${CMAKE_CURRENT_SOURCE_DIR}/emulator/machine.h")

set(over_cuda base/memory.c base/status.c base/text.c gpu/vendor/cuda.c gpu/vendor/library.c)
list(TRANSFORM over_cuda PREPEND "${PROJECT_SOURCE_DIR}/src/")
add_stand_in(hip amdhip64 6 hip_over_cuda/runtime.c ${over_cuda})
add_stand_in(hiprtc hiprtc 6 hip_over_cuda/compiler.c ${over_cuda})
