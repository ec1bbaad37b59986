# The mesh library within one process, inner functions included.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")  # whose linker can wrap the calls for memory
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mesh_tests ${sources} ../tool/folder.c)
target_include_directories(mesh_tests PRIVATE ../tool)
target_compile_definitions(mesh_tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(mesh_tests PRIVATE harness sheaf_mesh)
target_link_options(mesh_tests PRIVATE "LINKER:--wrap=calloc,--wrap=realloc,--wrap=free")  # for failures.c

foreach(stem IN ITEMS arrays elements failures groups locating mutation output reference)
  add_test(NAME mesh.${stem} COMMAND mesh_tests /cpu/self/ref ${stem}.)
endforeach()
