# libceed.a, from the very objects of libceed.so. They are merged into one, whose hidden names are then made local, so
# that none can clash with an application's.
get_target_property(objects ceed SOURCES)
list(FILTER objects INCLUDE REGEX TARGET_OBJECTS)
list(APPEND objects $<TARGET_OBJECTS:ceed>)

separate_arguments(flags UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND flags MATCHES "-flto")
  list(APPEND flags -flinker-output=nolto-rel)
endif()
set(merged "${PROJECT_BINARY_DIR}/ceed.o")
if(NOT APPLE)  # whose linker does this itself
  set(localise COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${merged}")
endif()
add_custom_command(OUTPUT "${merged}"
  COMMAND "${CMAKE_C_COMPILER}" ${flags} -w -fno-sanitize=all -r -nostdlib -o "${merged}" ${objects}
  ${localise}
  DEPENDS ceed
  COMMENT "Merging the objects of the static library"
  COMMAND_EXPAND_LISTS VERBATIM)

# What a program must link after the archive.
set(SHEAF_STATIC_LIBRARIES -lm -lpthread)
if(CMAKE_DL_LIBS)
  list(APPEND SHEAF_STATIC_LIBRARIES -l${CMAKE_DL_LIBS})
endif()
get_target_property(linked ceed LINK_LIBRARIES)
if(linked MATCHES OpenMP)
  # By name, since some users of ceed.pc, such as Rust's, drop every option but -l and -L.
  foreach(name IN LISTS OpenMP_C_LIB_NAMES)
    get_filename_component(folder "${OpenMP_${name}_LIBRARY}" DIRECTORY)
    if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND SHEAF_STATIC_LIBRARIES "-L${folder}")
    endif()
    list(APPEND SHEAF_STATIC_LIBRARIES -l${name})
  endforeach()
  list(REMOVE_DUPLICATES SHEAF_STATIC_LIBRARIES)
endif()

add_library(ceed_static STATIC "${merged}")
add_library(Sheaf::ceed_static ALIAS ceed_static)
get_target_property(includes ceed INTERFACE_INCLUDE_DIRECTORIES)
set_target_properties(ceed_static PROPERTIES
  OUTPUT_NAME ceed LINKER_LANGUAGE C INTERFACE_INCLUDE_DIRECTORIES "${includes}")
target_link_libraries(ceed_static INTERFACE ${SHEAF_STATIC_LIBRARIES})
