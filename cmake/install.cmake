# Applications look in PREFIX/lib and PREFIX/include on every system, so these names are not configurable.
# No installed file holds the prefix, so the tree can be moved.
install(TARGETS ceed EXPORT Sheaf LIBRARY DESTINATION lib COMPONENT runtime)
if(SHEAF_STATIC)
  install(TARGETS ceed_static EXPORT Sheaf ARCHIVE DESTINATION lib COMPONENT static)
endif()

install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" DESTINATION include COMPONENT development
  FILES_MATCHING PATTERN "*.h")
install(FILES "${PROJECT_BINARY_DIR}/include/ceed/precision.h" DESTINATION include/ceed COMPONENT development)

list(JOIN SHEAF_STATIC_LIBRARIES " " private_libraries)
configure_file("${CMAKE_CURRENT_LIST_DIR}/ceed.pc.in" "${PROJECT_BINARY_DIR}/ceed.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/ceed.pc" DESTINATION lib/pkgconfig COMPONENT development)

include(CMakePackageConfigHelpers)
set(version_file "${PROJECT_BINARY_DIR}/SheafConfigVersion.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY AnyNewerVersion)
install(FILES "${version_file}" DESTINATION lib/cmake/Sheaf COMPONENT development)
install(EXPORT Sheaf NAMESPACE Sheaf:: FILE SheafConfig.cmake DESTINATION lib/cmake/Sheaf COMPONENT development)
