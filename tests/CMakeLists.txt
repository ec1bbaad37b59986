set(SHEAF_TEST_RESOURCES
  /cpu/self/ref /cpu/self/memcheck /cpu/self /gpu/cuda /gpu/cuda:deterministic /gpu/hip
  CACHE STRING "Resources that the suite runs on; GPUs that are absent are skipped")

add_library(harness OBJECT harness/runner.c harness/scratch.c harness/values.c)
target_include_directories(harness PUBLIC harness)
target_compile_options(harness PRIVATE ${SHEAF_WARNINGS})
target_link_libraries(harness PUBLIC ceed m)

file(GLOB suite_files CONFIGURE_DEPENDS suite/*.c)
file(GLOB_RECURSE support_files CONFIGURE_DEPENDS support/*.c)
add_executable(suite ${suite_files} ${support_files})
target_include_directories(suite PRIVATE support)
target_compile_options(suite PRIVATE -O1 ${SHEAF_WARNINGS} -Wno-unused-parameter)
target_compile_definitions(suite PRIVATE IS_CROSS_COMPILED=$<BOOL:${CMAKE_CROSSCOMPILING}>)
target_link_libraries(suite PRIVATE harness)
find_package(OpenMP QUIET COMPONENTS C)
if(OpenMP_C_FOUND)
  target_link_libraries(suite PRIVATE OpenMP::OpenMP_C)
else()
  target_compile_options(suite PRIVATE -Wno-unknown-pragmas)
endif()

# One test for each file of the suite. Further arguments are settings of the environment.
function(add_suite_tests label resource)
  foreach(file IN LISTS suite_files)
    get_filename_component(stem "${file}" NAME_WE)
    # A compiler cache may make __FILE__, and so the source of a QFunction, relative to the top of the build.
    add_test(NAME "${stem}@${label}" COMMAND suite "${resource}" "${stem}." WORKING_DIRECTORY "${PROJECT_BINARY_DIR}")
    set_tests_properties("${stem}@${label}" PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "${ARGN}")
  endforeach()
endfunction()

foreach(resource IN LISTS SHEAF_TEST_RESOURCES)
  if(resource STREQUAL "/cpu/self")
    foreach(isa IN ITEMS avx512 avx2 baseline)
      add_suite_tests("${resource}+${isa}" "${resource}" SHEAF_CPU_ISA=${isa})
    endforeach()
    add_suite_tests("${resource}:threads=2" "${resource}:threads=2")
  else()
    add_suite_tests("${resource}" "${resource}")
  endif()
endforeach()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  get_filename_component(folder "${folder}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
