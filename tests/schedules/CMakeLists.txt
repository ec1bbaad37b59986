# The GPUs' columns are checked by `make test-gpu`, with the vendors' compilers and no card.
file(GLOB sources CONFIGURE_DEPENDS *.c ../support/operators/*.c)
add_executable(schedules ${sources} ../support/printed.c ../support/products.c)
target_include_directories(schedules PRIVATE ../support)
target_compile_definitions(schedules PRIVATE THIS_PROGRAM="$<TARGET_FILE:schedules>")
target_compile_options(schedules PRIVATE -O1 ${SHEAF_WARNINGS} -Wno-unused-parameter)
target_link_libraries(schedules PRIVATE harness)

if("/cpu/self" IN_LIST SHEAF_TEST_RESOURCES)
  foreach(isa IN ITEMS avx512 avx2 baseline)
    add_test(NAME "schedules@/cpu/self+${isa}" COMMAND schedules /cpu/self check.Every)
    set_tests_properties("schedules@/cpu/self+${isa}" PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT SHEAF_CPU_ISA=${isa})
  endforeach()
endif()
