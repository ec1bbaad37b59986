# Each example checks its own numbers, and says by its exit status whether they are right.
set(folder "${PROJECT_SOURCE_DIR}/examples")

# Further arguments follow the resource on the command line.
function(add_example name source directory)
  add_executable(${name} "${folder}/${source}")
  target_link_libraries(${name} PRIVATE sheaf_fem m)
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:C>:${SHEAF_WARNINGS}>)
  foreach(resource IN ITEMS /cpu/self/ref /cpu/self:threads=2 /gpu/cuda /gpu/hip)
    add_test(NAME "examples.${name}@${resource}" COMMAND ${name} ${resource} ${ARGN} WORKING_DIRECTORY "${directory}")
    set_tests_properties("examples.${name}@${resource}" PROPERTIES
      ENVIRONMENT CEED_ERROR_HANDLER=exit SKIP_REGULAR_EXPRESSION "Resource /gpu/[a-z]+ is not available")
  endforeach()
endfunction()

foreach(name IN ITEMS first_operator maxwell material_points)
  add_example(${name} ${name}.c "${PROJECT_BINARY_DIR}")
endforeach()
add_example(part part.c "${CMAKE_CURRENT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/meshes/cooler.msh")

include(CheckLanguage)
check_language(Fortran)
if(CMAKE_Fortran_COMPILER)
  enable_language(Fortran)
endif()
if(CMAKE_Fortran_COMPILER_ID STREQUAL "GNU")
  add_example(first_operator_fortran first_operator.f90 "${folder}")
  target_compile_options(first_operator_fortran PRIVATE $<$<NOT:$<BOOL:${SHEAF_SINGLE_PRECISION}>>:-fdefault-real-8>)
  # The library may have been built with a sanitizer, whose runtime the program must then bring.
  string(REGEX MATCHALL "-fsanitize=[^ ]+|--coverage" sanitizers "${CMAKE_C_FLAGS}")
  target_link_options(first_operator_fortran PRIVATE ${sanitizers})
endif()
