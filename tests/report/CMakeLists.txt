file(GLOB fixtures CONFIGURE_DEPENDS ../support/operators/*.c)
add_executable(report_tests info.c programs.c report.c ../support/printed.c ${fixtures})
target_include_directories(report_tests PRIVATE ../support)
target_compile_definitions(report_tests PRIVATE
  THIS_PROGRAM="$<TARGET_FILE:report_tests>" SHEAF_COMMAND="$<TARGET_FILE:sheaf>")
target_compile_options(report_tests PRIVATE -O1 ${SHEAF_WARNINGS} -Wno-unused-parameter)
target_link_libraries(report_tests PRIVATE harness pthread)
add_dependencies(report_tests sheaf)

foreach(resource IN LISTS SHEAF_TEST_RESOURCES)
  if(resource MATCHES "^(/cpu/self|/cpu/self/ref|/gpu/cuda|/gpu/hip)$")
    add_test(NAME "report@${resource}" COMMAND report_tests "${resource}" report. info.
      WORKING_DIRECTORY "${PROJECT_BINARY_DIR}")
    set_tests_properties("report@${resource}" PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()
