# libsheaf_fem: meshes, spaces, physics and solvers, on the public headers of libceed alone.

# A GPU compiles qfunctions.h at run time. The command finds it by the same relative path in the build tree and in an
# installed tree, wherever that is moved.
set(qfunctions_folder share/sheaf)
configure_file(solver/qfunctions.h "${PROJECT_BINARY_DIR}/${qfunctions_folder}/qfunctions.h" COPYONLY)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_library(sheaf_fem_settings INTERFACE)
target_include_directories(sheaf_fem_settings INTERFACE .)
# No local variable is read after the jump that a failure makes.
target_compile_options(sheaf_fem_settings INTERFACE ${SHEAF_WARNINGS} $<$<C_COMPILER_ID:GNU>:-Wno-clobbered>)
target_link_libraries(sheaf_fem_settings INTERFACE ceed m)

# Meshes are a target of their own, whose inner functions the tests call.
file(GLOB mesh_sources CONFIGURE_DEPENDS base/*.c io/*.c mesh/*.c)
add_library(sheaf_mesh OBJECT ${mesh_sources})
target_link_libraries(sheaf_mesh PUBLIC sheaf_fem_settings)

file(GLOB sources CONFIGURE_DEPENDS solver/*.c)
add_library(sheaf_fem SHARED ${sources} $<TARGET_OBJECTS:sheaf_mesh>)
add_library(Sheaf::fem ALIAS sheaf_fem)
target_compile_definitions(sheaf_fem PRIVATE SHEAF_QFUNCTIONS_FROM_BIN="../${qfunctions_folder}/qfunctions.h")
target_link_libraries(sheaf_fem PUBLIC ceed PRIVATE $<BUILD_INTERFACE:sheaf_fem_settings>)
set_target_properties(sheaf_fem PROPERTIES EXPORT_NAME fem INSTALL_RPATH "$ORIGIN")

install(TARGETS sheaf_fem EXPORT Sheaf LIBRARY DESTINATION lib COMPONENT runtime)
install(FILES solver/qfunctions.h DESTINATION ${qfunctions_folder} COMPONENT runtime)
