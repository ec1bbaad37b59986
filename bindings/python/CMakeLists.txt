# pip builds this folder, by way of pyproject.toml.

# libCEED's package may be in the same process. The loader would hand either one the other's libceed.so, by its name,
# and would bind calls within the library to any that was loaded globally.
set_target_properties(ceed PROPERTIES OUTPUT_NAME sheaf)
target_link_options(ceed PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic>)

# The one generated module of the package.
find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.h")
add_custom_command(OUTPUT _declarations.py
  COMMAND "${Python_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/declare.py" _declarations.py "${CMAKE_C_COMPILER}"
    "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include"
  DEPENDS declare.py ${headers}
  VERBATIM)
add_custom_target(python_declarations ALL DEPENDS _declarations.py)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/_declarations.py" DESTINATION .)
