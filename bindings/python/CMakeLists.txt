# The one generated module of the Python package. pip builds this folder, by way of pyproject.toml.
find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.h")
add_custom_command(OUTPUT _declarations.py
  COMMAND "${Python_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/declare.py" _declarations.py "${CMAKE_C_COMPILER}"
    "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include"
  DEPENDS declare.py ${headers}
  VERBATIM)
add_custom_target(python_declarations ALL DEPENDS _declarations.py)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/_declarations.py" DESTINATION .)
