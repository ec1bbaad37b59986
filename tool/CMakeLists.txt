# A GPU compiles qfunctions.h at run time. The command finds it by the same relative path in the build tree and in an
# installed tree, wherever that is moved.
set(qfunctions_folder share/sheaf)
configure_file(solver/qfunctions.h "${PROJECT_BINARY_DIR}/${qfunctions_folder}/qfunctions.h" COPYONLY)

# What reads and handles meshes. The tests link it with a stand-in for base/runtime.c.
file(GLOB mesh_sources CONFIGURE_DEPENDS io/*.c mesh/*.c base/dense.c)
add_library(sheaf_mesh OBJECT ${mesh_sources})
target_include_directories(sheaf_mesh PUBLIC .)
target_compile_options(sheaf_mesh PUBLIC ${SHEAF_WARNINGS})
target_link_libraries(sheaf_mesh PUBLIC ceed m)

file(GLOB sources CONFIGURE_DEPENDS *.c solver/*.c)
add_executable(sheaf ${sources} base/progress.c base/runtime.c)
target_compile_definitions(sheaf PRIVATE SHEAF_QFUNCTIONS_FROM_BIN="../${qfunctions_folder}/qfunctions.h")
target_link_libraries(sheaf PRIVATE sheaf_mesh)
set_target_properties(sheaf PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")

install(TARGETS sheaf DESTINATION bin COMPONENT runtime)
install(FILES solver/qfunctions.h DESTINATION ${qfunctions_folder} COMPONENT runtime)

if(is_top_level)
  add_custom_target(demo
    COMMAND sheaf solve meshes/demo.msh --degree 4 --refine 1 --output "${PROJECT_BINARY_DIR}/demo.vtu"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL)
endif()
