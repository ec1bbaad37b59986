# Fuzz targets for the parsers. Each replays inputs/NAME as an ordinary test; with Clang, `make fuzz` also searches.
set(source "${PROJECT_SOURCE_DIR}/src")
set(base "${source}/base/memory.c" "${source}/base/status.c" "${source}/base/text.c")
add_custom_target(fuzzers)

add_library(fuzz_settings INTERFACE)
target_include_directories(fuzz_settings INTERFACE $<TARGET_PROPERTY:sheaf_settings,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_options(fuzz_settings INTERFACE -O1 ${SHEAF_WARNINGS} -Wno-unused-parameter)
target_link_libraries(fuzz_settings INTERFACE m)

# Never built: it tells the linter how these files compile.
file(GLOB own_sources *.c)
add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${own_sources})
target_link_libraries(fuzz_sources PRIVATE fuzz_settings)

function(add_parser_program program)
  add_executable(${program} ${ARGN})
  set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${program} PRIVATE ${first_includes})
  target_link_libraries(${program} PRIVATE fuzz_settings)
endfunction()

# Further arguments are the sources, apart from a main function.
function(add_fuzz_target name)
  add_parser_program(replay_${name} replay.c ${ARGN})
  file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
  add_test(NAME fuzz.${name} COMMAND replay_${name} ${inputs})
  if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
    set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    add_parser_program(fuzz_${name} EXCLUDE_FROM_ALL ${ARGN})
    target_compile_options(fuzz_${name} PRIVATE -g ${sanitizers})
    target_link_options(fuzz_${name} PRIVATE ${sanitizers})
    add_dependencies(fuzzers fuzz_${name})
  endif()
endfunction()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_fuzz_target(resource resource.c "${source}/api/library/resource.c" ${base})
  add_fuzz_target(cache cache.c folder.c ${base}
    "${source}/jit/cache.c" "${source}/jit/file.c" "${source}/jit/sha256.c")
  add_fuzz_target(includes includes.c folder.c ${base}
    "${source}/jit/sources.c" "${source}/jit/file.c" $<TARGET_OBJECTS:sheaf_embedded>)
  # Last, since fem/ has a base/ of its own that hides the library's.
  get_target_property(mesh_sources sheaf_mesh SOURCES)
  set(first_includes "${PROJECT_SOURCE_DIR}/fem")
  add_fuzz_target(mesh ../mesh/fuzz_target.c ${mesh_sources})
endif()
