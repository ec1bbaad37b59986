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

file(GLOB kernels CONFIGURE_DEPENDS kernels/*.h)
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

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
target_sources(ceed PRIVATE ${sources} $<TARGET_OBJECTS:sheaf_embedded>)
target_link_libraries(ceed PRIVATE ${CMAKE_DL_LIBS} pthread)

# No toolkit is needed to build. One that is named is only remembered, as a place to look in at run time.
foreach(toolkit IN ITEMS CUDA ROCM)
  set(SHEAF_${toolkit}_DIR "" CACHE PATH "Where the library looks for ${toolkit}, before the usual places")
  string(HEX "${SHEAF_${toolkit}_DIR}" bytes)
  string(REGEX REPLACE "(..)" "\\\\x\\1" ${toolkit}_ESCAPED "${bytes}")
endforeach()
configure_file(vendor/toolkits.h.in "${PROJECT_BINARY_DIR}/include/gpu/vendor/toolkits.h" @ONLY)
