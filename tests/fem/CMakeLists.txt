# Problems through the C interface and through the command. tests/python/test_fem has the rates of convergence.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(fem_tests ${sources} ../tool/command.c ../tool/folder.c)
target_include_directories(fem_tests PRIVATE ../tool)
target_compile_definitions(fem_tests PRIVATE SHEAF_COMMAND="$<TARGET_FILE:sheaf>" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fem_tests PRIVATE harness sheaf_problems sheaf_mesh)
target_link_options(fem_tests PRIVATE "LINKER:--wrap=calloc,--wrap=realloc,--wrap=free")  # for failures.c
add_dependencies(fem_tests sheaf)

function(add_fem_tests resource)
  foreach(stem IN LISTS ARGN)
    add_test(NAME "fem.${stem}@${resource}" COMMAND fem_tests "${resource}" "${stem}.")
    set_tests_properties("fem.${stem}@${resource}" PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

add_fem_tests(/cpu/self failures parts solvers)
foreach(resource IN LISTS SHEAF_TEST_RESOURCES)
  add_fem_tests("${resource}" problems)
endforeach()
