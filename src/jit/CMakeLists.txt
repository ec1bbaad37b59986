# The headers that device code may include travel inside the library.
set(entries "")
set(header_files "")
macro(embed name file)
  list(APPEND entries "${name}=${file}")
  list(APPEND header_files ${file})
endmacro()

foreach(name ceed.h ceed/ceed.h ceed/types.h ceed/ceed-f32.h ceed/ceed-f64.h)
  embed(${name} "${PROJECT_SOURCE_DIR}/include/${name}")
endforeach()
embed(ceed/precision.h "${PROJECT_BINARY_DIR}/include/ceed/precision.h")

file(GLOB kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/gpu/kernels/*.h")
foreach(file IN LISTS kernels)
  get_filename_component(name "${file}" NAME)
  embed(sheaf/${name} "${file}")
endforeach()

file(GLOB gallery CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/gallery/*.h")
foreach(file IN LISTS gallery)
  get_filename_component(name "${file}" NAME)
  embed(sheaf/gallery/${name} "${file}")
endforeach()

# These are empty: kernels/prelude.h has what a device can offer of them.
foreach(stem assert float limits math stdbool stddef stdint stdio stdlib string)
  list(APPEND entries "${stem}.h=" "c${stem}=")
endforeach()
list(APPEND entries "algorithm=")

list(JOIN entries "|" entries)
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded.c")
add_custom_command(OUTPUT "${embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${embedded}" "-DENTRIES=${entries}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS embed.cmake ${header_files}
  COMMENT "Embedding device headers"
  VERBATIM)
add_library(sheaf_embedded OBJECT "${embedded}")
target_link_libraries(sheaf_embedded PRIVATE sheaf_settings)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(ceed PRIVATE ${sources} $<TARGET_OBJECTS:sheaf_embedded>)
