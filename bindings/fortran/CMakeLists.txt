# The routines are written in C, so building them needs no Fortran compiler.
file(GLOB sources CONFIGURE_DEPENDS *.c)
find_package(Threads REQUIRED)
add_library(sheaf_fortran OBJECT ${sources})
set_target_properties(sheaf_fortran PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(sheaf_fortran PRIVATE sheaf_settings)
target_sources(ceed PRIVATE $<TARGET_OBJECTS:sheaf_fortran>)
target_link_libraries(ceed PRIVATE ${CMAKE_THREAD_LIBS_INIT})
