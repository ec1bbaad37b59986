# An application's own project. It takes Sheaf from the git repository URL, or the folder SOURCE, to be built in
# BUILD; or else from an installed package. Building it runs its programs.
cmake_minimum_required(VERSION 3.18)
project(Application C CXX)

if(URL)
  include(FetchContent)
  FetchContent_Declare(Sheaf GIT_REPOSITORY "${URL}" GIT_TAG main SOURCE_DIR "${SOURCE}" BINARY_DIR "${BUILD}")
  FetchContent_MakeAvailable(Sheaf)
elseif(SOURCE)
  add_subdirectory("${SOURCE}" "${BUILD}")
else()
  find_package(Sheaf 0.1 REQUIRED)
endif()
add_custom_target(demo)  # Sheaf must leave such names free

set(libraries ceed)
if(TARGET Sheaf::ceed_static)
  list(APPEND libraries ceed_static)
endif()
foreach(library IN LISTS libraries)
  add_executable(c_${library} ../client.c)
  add_executable(cpp_${library} ../templates.cpp)
  foreach(program IN ITEMS c_${library} cpp_${library})
    target_link_libraries(${program} PRIVATE Sheaf::${library})
    add_custom_command(TARGET ${program} POST_BUILD COMMAND ${program} /cpu/self "${PROJECT_SOURCE_DIR}/..")
  endforeach()
endforeach()
