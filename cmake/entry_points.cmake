# What src/api/library/entry.c needs to find, on the stack, the function that the application called.

# Each function must keep its frame until it returns.
file(GLOB interface_sources api/*.c api/*/*.c)
set_source_files_properties(${interface_sources} PROPERTIES
  COMPILE_FLAGS "-funwind-tables -fno-optimize-sibling-calls")

# The functions that can fail, less the two whose headers need a vendor's.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.h")
list(FILTER headers EXCLUDE REGEX "/(cuda|hip|ceed-env)\\.h$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(rows "")
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(REGEX MATCHALL "CEED_EXTERN int [A-Za-z0-9]+" declarations "${text}")
  foreach(declaration IN LISTS declarations)
    string(REPLACE "CEED_EXTERN int " "" name "${declaration}")
    string(APPEND rows "{(void (*)(void))${name}, \"${name}\"},\n")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT entry_points.inc CONTENT "${rows}")
set_source_files_properties(api/library/entry.c PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")
