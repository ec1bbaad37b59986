set(SHEAF_TEST_RESOURCES
  /cpu/self/ref /cpu/self/memcheck /cpu/self /gpu/cuda /gpu/cuda:deterministic /gpu/hip
  CACHE STRING "Resources that the suite runs on; GPUs that are absent are skipped")

add_library(harness OBJECT harness/runner.c harness/values.c)
target_include_directories(harness PUBLIC harness)
target_link_libraries(harness PUBLIC ceed m)

file(GLOB suite_files CONFIGURE_DEPENDS suite/*.c)
file(GLOB_RECURSE support_files CONFIGURE_DEPENDS support/*.c)
add_executable(suite ${suite_files} ${support_files})
target_include_directories(suite PRIVATE support)
target_compile_options(suite PRIVATE -O1)
target_link_libraries(suite PRIVATE harness)

foreach(file IN LISTS suite_files)
  get_filename_component(stem "${file}" NAME_WE)
  foreach(resource IN LISTS SHEAF_TEST_RESOURCES)
    add_test(NAME "${stem}@${resource}" COMMAND suite "${resource}" "${stem}.")
    set_tests_properties("${stem}@${resource}" PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endforeach()
