file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
target_sources(ceed PRIVATE ${sources})
target_link_libraries(ceed PRIVATE ${CMAKE_DL_LIBS} pthread)

# No toolkit is needed to build. One that is named is only remembered, as a place to look in at run time.
foreach(toolkit IN ITEMS CUDA ROCM)
  set(SHEAF_${toolkit}_DIR "" CACHE PATH "Where the library looks for ${toolkit}, before the usual places")
  string(HEX "${SHEAF_${toolkit}_DIR}" bytes)
  string(REGEX REPLACE "(..)" "\\\\x\\1" ${toolkit}_ESCAPED "${bytes}")
endforeach()
configure_file(vendor/toolkits.h.in "${PROJECT_BINARY_DIR}/include/gpu/vendor/toolkits.h" @ONLY)
