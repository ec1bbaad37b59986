separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
set(installed "${CMAKE_CURRENT_SOURCE_DIR}/installed" "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}")
add_test(NAME clients.C99 COMMAND ${installed} "${CMAKE_C_COMPILER}" ${flags} -std=c99)
add_test(NAME clients.C++11 COMMAND ${installed} "${CMAKE_C_COMPILER}" ${flags} -x c++ -std=c++11 -fno-exceptions)
# Installing writes a manifest into the build tree.
set_tests_properties(clients.C99 clients.C++11 PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK install)
