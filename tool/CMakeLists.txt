file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(sheaf ${sources})
target_compile_options(sheaf PRIVATE ${SHEAF_WARNINGS})
target_link_libraries(sheaf PRIVATE sheaf_fem m)
set_target_properties(sheaf PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS sheaf DESTINATION bin COMPONENT runtime)

if(is_top_level)
  add_custom_target(demo
    COMMAND sheaf solve meshes/demo.msh --degree 4 --refine 1 --output "${PROJECT_BINARY_DIR}/demo.vtu"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL)
endif()
