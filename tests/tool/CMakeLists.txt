file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(tool_tests ${sources})
target_compile_definitions(tool_tests PRIVATE
  SHEAF_COMMAND="$<TARGET_FILE:sheaf>" SHEAF_VERSION="${PROJECT_VERSION}" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(tool_tests PRIVATE ${SHEAF_WARNINGS})
target_link_libraries(tool_tests PRIVATE harness)
add_dependencies(tool_tests sheaf)

function(add_tool_test stem resource)
  add_test(NAME "tool.${stem}@${resource}" COMMAND tool_tests "${resource}" "${stem}.")
  set_tests_properties("tool.${stem}@${resource}" PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

foreach(stem IN ITEMS files geometry usage)
  add_tool_test(${stem} /cpu/self/ref)
endforeach()
foreach(resource IN LISTS SHEAF_TEST_RESOURCES)
  add_tool_test(agreement "${resource}")
  if(resource MATCHES "^(/cpu/self|/gpu/cuda|/gpu/hip)$")
    add_tool_test(accuracy "${resource}")
    add_test(NAME "tool.moved@${resource}" COMMAND "${CMAKE_COMMAND}" "-DRESOURCE=${resource}"
      "-DBUILD=${PROJECT_BINARY_DIR}" "-DMESH=${PROJECT_SOURCE_DIR}/meshes/disc.msh"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/moved.cmake")
    set_tests_properties("tool.moved@${resource}" PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped:" RESOURCE_LOCK install)
  endif()
endforeach()

# The interpreter is looked up when the test runs, so that a virtual environment made after configuring counts.
foreach(reader IN ITEMS meshio vtk)
  add_test(NAME tool.${reader} COMMAND sh -c "command -v python3 || exit 77; exec python3 \"$@\"" sh
    "${CMAKE_CURRENT_SOURCE_DIR}/vtu.py" ${reader} $<TARGET_FILE:sheaf> "${PROJECT_SOURCE_DIR}/meshes")
  set_tests_properties(tool.${reader} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
