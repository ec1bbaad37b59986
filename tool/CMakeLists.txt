file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(sheaf ${sources})
target_compile_options(sheaf PRIVATE ${SHEAF_WARNINGS})
target_link_libraries(sheaf PRIVATE sheaf_fem m pthread)
set_target_properties(sheaf PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS sheaf DESTINATION bin COMPONENT runtime)

if(is_top_level)
  add_custom_target(demo
    COMMAND sheaf solve meshes/cooler.msh --degree 4 --physics heat
      --material aluminium:conductivity=0.2 --material copper:conductivity=0.4
      --flux chip=0.25 --fix bolts=40 --convection air=1e-4,25 --output "${PROJECT_BINARY_DIR}/demo.vtu"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL)
endif()
