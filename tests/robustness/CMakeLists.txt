# What a long run relies on: bad arguments, lack of memory, small stacks, threads and values that are not finite.
set(cramped "${CMAKE_CURRENT_SOURCE_DIR}/cramped")
foreach(resource /cpu/self/ref /cpu/self)
  add_test(NAME "cramped@${resource}" COMMAND "${cramped}" $<TARGET_FILE:suite> ${resource}
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}")
  set_tests_properties("cramped@${resource}" PROPERTIES ENVIRONMENT SHEAF_TEST_COUNT=20)
endforeach()

# The program below puts itself in front of glibc's allocator.
include(CheckFunctionExists)
check_function_exists(__libc_calloc SHEAF_HAS_GLIBC)
if(NOT SHEAF_HAS_GLIBC)
  return()
endif()

set(symbols "${PROJECT_SOURCE_DIR}/tests/interface/symbols.tsv" "${PROJECT_SOURCE_DIR}/include/sheaf.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS calls.awk ${symbols})
execute_process(COMMAND awk -v output=calls.new -f "${CMAKE_CURRENT_SOURCE_DIR}/calls.awk" ${symbols}
  WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
configure_file("${CMAKE_CURRENT_BINARY_DIR}/calls.new" calls.inc COPYONLY)

# The harness and the fixtures are compiled again here, with the OK() of allocator.h.
file(GLOB shared_sources CONFIGURE_DEPENDS ../harness/*.c ../support/operators/*.c ../support/products.c)
add_library(retrying_harness OBJECT ${shared_sources})
set_target_properties(retrying_harness PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(retrying_harness PUBLIC ../harness ../support)
target_compile_definitions(retrying_harness PUBLIC _GNU_SOURCE)
target_compile_options(retrying_harness PUBLIC -O1 ${SHEAF_WARNINGS} -Wno-unused-parameter
  -include "${CMAKE_CURRENT_SOURCE_DIR}/allocator.h")
target_link_libraries(retrying_harness PUBLIC ceed m)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(robustness ${sources})
target_include_directories(robustness PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(robustness PRIVATE retrying_harness ${CMAKE_DL_LIBS} pthread)

# Errors must name the same functions in a program that has the library linked in, and so has no table of its symbols.
if(TARGET ceed_static)
  add_executable(static_arguments arguments.c allocator.c $<TARGET_OBJECTS:retrying_harness>)
  set_target_properties(static_arguments PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(static_arguments PRIVATE ../harness ../support "${CMAKE_CURRENT_BINARY_DIR}")
  target_compile_definitions(static_arguments PRIVATE _GNU_SOURCE)
  target_link_libraries(static_arguments PRIVATE ceed_static)
  add_test(NAME "robustness.static_arguments@/cpu/self/ref" COMMAND static_arguments /cpu/self/ref)
endif()

function(add_robustness_tests resource)
  foreach(stem IN LISTS ARGN)
    add_test(NAME "robustness.${stem}@${resource}" COMMAND robustness ${resource} ${stem}
      WORKING_DIRECTORY "${PROJECT_BINARY_DIR}")
  endforeach()
endfunction()

add_robustness_tests(/cpu/self/ref arguments locks mixing failures steady sequences numerics threads shapes.Diffusion)
add_robustness_tests(/cpu/self mixing failures steady sequences numerics threads shapes)
add_robustness_tests(/cpu/self:threads=2 failures sequences numerics)
foreach(resource /cpu/self/ref /cpu/self)
  add_test(NAME "robustness.extremes@${resource}" COMMAND "${cramped}" $<TARGET_FILE:robustness> ${resource} extremes.)
endforeach()

# On the emulator under `make test-gpu`, and on a card.
if(TARGET gpu_tests)
  add_dependencies(gpu_tests robustness)
  choose(emulated emulator /gpu/cuda)
  foreach(stem mixing failures steady sequences numerics threads shapes)
    add_gpu_test(robustness ${stem}.)
  endforeach()
  choose(emulated emulator /gpu/cuda:deterministic)
  add_gpu_test(robustness failures.Tensor)
  add_gpu_test(robustness failures.Tensor SHEAF_EMULATOR_CACHE=64)
  choose(card-cuda cuda /gpu/cuda)
  foreach(stem sequences numerics.NonFinite threads shapes extremes.Degree)
    add_gpu_test(robustness ${stem})
  endforeach()
  choose(card-large cuda /gpu/cuda)
  add_gpu_test(robustness steady. SHEAF_TEST_LARGE=1)
  add_gpu_test(suite restriction_objects.StridesReachPast SHEAF_TEST_LARGE=1)
endif()
