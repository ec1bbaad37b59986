# libsheaf_fem: meshes, spaces, physics and solvers, on the public headers of libceed alone.

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_library(sheaf_fem_settings INTERFACE)
target_include_directories(sheaf_fem_settings INTERFACE .)
target_compile_options(sheaf_fem_settings INTERFACE ${SHEAF_WARNINGS})
target_link_libraries(sheaf_fem_settings INTERFACE ceed m)

# Meshes are a target of their own, whose inner functions the tests call.
file(GLOB mesh_sources CONFIGURE_DEPENDS base/*.c io/*.c mesh/*.c)
add_library(sheaf_mesh OBJECT ${mesh_sources})
target_link_libraries(sheaf_mesh PUBLIC sheaf_fem_settings)

# Writes NAME.text.h, which defines the string NAME as those files of physics/kernels, one after another.
function(embed_kernels name)
  set(bytes "")
  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS physics/kernels/${file})
    file(READ physics/kernels/${file} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," digits "${digits}")
    string(APPEND bytes "${digits}")
  endforeach()
  file(CONFIGURE OUTPUT ${name}.text.h CONTENT "static const char ${name}[] = {${bytes}0};\n")
endfunction()
embed_kernels(builtin_kernels point.h linear.h solids.h)
embed_kernels(law_types point.h dual.hpp)
embed_kernels(derived_kernels derived.hpp)

file(GLOB sources CONFIGURE_DEPENDS api/*.c physics/*.c results/*.c solver/*.c space/*.c)
add_library(sheaf_problems OBJECT ${sources})
target_include_directories(sheaf_problems PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(sheaf_problems PUBLIC sheaf_fem_settings)

add_library(sheaf_fem SHARED $<TARGET_OBJECTS:sheaf_problems> $<TARGET_OBJECTS:sheaf_mesh>)
add_library(Sheaf::fem ALIAS sheaf_fem)
target_link_libraries(sheaf_fem PUBLIC ceed PRIVATE $<BUILD_INTERFACE:sheaf_fem_settings>)
set_target_properties(sheaf_fem PROPERTIES EXPORT_NAME fem INSTALL_RPATH "$ORIGIN")
# At -O2, GCC does not vectorise loops of unknown length.
set_source_files_properties(physics/law.c solver/cholesky.c solver/sparse.c PROPERTIES COMPILE_OPTIONS
  "$<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O3>;-fno-math-errno;-ffp-contract=fast;-fopenmp-simd")

install(TARGETS sheaf_fem EXPORT Sheaf LIBRARY DESTINATION lib COMPONENT runtime)
configure_file(api/sheaf-fem.pc.in "${PROJECT_BINARY_DIR}/sheaf-fem.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/sheaf-fem.pc" DESTINATION lib/pkgconfig COMPONENT development)
