# The headers that code compiled at run time may include travel inside the library. SHEAF_EMBEDDED lists NAME=FILE.
set(header_files ${SHEAF_EMBEDDED})
list(TRANSFORM header_files REPLACE "^[^=]*=" "")
list(JOIN SHEAF_EMBEDDED "|" entries)
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded.c")
add_custom_command(OUTPUT "${embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${embedded}" "-DENTRIES=${entries}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS embed.cmake ${header_files}
  COMMENT "Embedding headers"
  VERBATIM)
add_library(sheaf_embedded OBJECT "${embedded}")
target_link_libraries(sheaf_embedded PRIVATE sheaf_settings)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(ceed PRIVATE ${sources} $<TARGET_OBJECTS:sheaf_embedded>)
