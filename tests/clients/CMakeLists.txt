include(CheckLanguage)
check_language(CXX)

set(tools "CC=${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_ARG1}" "CXX=${CMAKE_CXX_COMPILER}" "CMAKE=${CMAKE_COMMAND}"
  "CFLAGS=${CMAKE_C_FLAGS}")
set(ways c99 c++11 clang package concepts.md qfunctions.md install.md)
if(SHEAF_STATIC)
  list(APPEND ways static)
endif()
foreach(way IN LISTS ways)
  add_test(NAME clients.${way} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installed" "${PROJECT_BINARY_DIR}" ${way})
  # Installing writes a manifest into the build tree.
  set_tests_properties(clients.${way} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK install ENVIRONMENT "${tools}")
endforeach()

if(CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_FLAGS "${CMAKE_C_FLAGS}")  # for the sanitizers
  enable_language(CXX)
  add_executable(templates templates.cpp)
  target_link_libraries(templates PRIVATE ceed)
  foreach(resource IN LISTS SHEAF_TEST_RESOURCES)
    add_test(NAME "clients.templates@${resource}" COMMAND templates "${resource}" "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties("clients.templates@${resource}" PROPERTIES
      SKIP_RETURN_CODE 77 ENVIRONMENT CEED_ERROR_HANDLER=return)
  endforeach()
endif()
