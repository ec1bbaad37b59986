# Applications look in PREFIX/lib and PREFIX/include on every system, so these names are not configurable.
install(TARGETS ceed LIBRARY DESTINATION lib)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" DESTINATION include FILES_MATCHING PATTERN "*.h")
install(FILES "${PROJECT_BINARY_DIR}/include/ceed/precision.h" DESTINATION include/ceed)

configure_file("${CMAKE_CURRENT_LIST_DIR}/ceed.pc.in" "${PROJECT_BINARY_DIR}/ceed.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/ceed.pc" DESTINATION lib/pkgconfig)
