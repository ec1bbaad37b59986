# /cpu/self/gen needs the host's own compiler at run time, which a cross build has not.
if(CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS *.c)
add_executable(gen_tests ${files} ../gpu/runtime/files.c ../support/printed.c)
target_include_directories(gen_tests PRIVATE ../gpu/runtime ../support)
target_compile_options(gen_tests PRIVATE -O1 ${SHEAF_WARNINGS} -Wno-unused-parameter)
target_link_libraries(gen_tests PRIVATE harness)
foreach(stem guards speed)
  add_test(NAME gen.${stem} COMMAND gen_tests /cpu/self/gen:compress=0 ${stem}.)
  set_tests_properties(gen.${stem} PROPERTIES ENVIRONMENT SHEAF_CACHE=1)
endforeach()
