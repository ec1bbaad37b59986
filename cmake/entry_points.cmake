# The error handler must run once, last, and with the name of the function that the application called. So each function
# F that returns a status is exported as an entry point, written here:
#
#   int F(CeedVector vector, ...) { return ReportIfFailed(vector, "F", F_inner(vector, ...)); }
#
# In src/api, inner_names.h makes F stand for F_inner, so functions there call each other without reporting.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers} api/interface.h)

# The preprocessor spells out the families that macros declare.
separate_arguments(flags UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
if(CMAKE_OSX_SYSROOT)
  list(APPEND flags -isysroot "${CMAKE_OSX_SYSROOT}")
endif()
execute_process(COMMAND "${CMAKE_C_COMPILER}" ${flags} -w -E -P -DCEED_SKIP_VISIBILITY "-I${PROJECT_SOURCE_DIR}/include"
  "-I${PROJECT_BINARY_DIR}/include" -xc "${CMAKE_CURRENT_SOURCE_DIR}/api/interface.h" OUTPUT_VARIABLE text)
string(REGEX REPLACE "[ \n]+" " " text "${text}")
string(REGEX MATCHALL "extern int (Ceed|Sheaf)[^;]*" declarations "${text}")
if(NOT declarations)
  message(FATAL_ERROR "The preprocessor found no functions in src/api/interface.h")
endif()
# The handlers and what calls them, and the one function that promises to run none.
list(FILTER declarations EXCLUDE REGEX "int (CeedError|SheafTryInit)")

set(objects "Ceed(Object|Vector|ElemRestriction|Basis|TensorContract|QFunction|QFunctionContext|Operator)?")
string(APPEND objects "|CeedOperatorAssemblyData|Sheaf[A-Za-z]+")
set(names "#include \"api/interface.h\"\n")
set(entries "#include \"api/object.h\"\n")
foreach(declaration IN LISTS declarations)
  string(REGEX MATCH "int ([A-Za-z0-9]+) ?\\((.*)\\)" signature "${declaration}")
  set(name "${CMAKE_MATCH_1}")
  set(parameters "${CMAKE_MATCH_2}")
  set(object NULL)
  if(parameters MATCHES "^(${objects}) ([A-Za-z_]+)(,|$)")
    set(object "${CMAKE_MATCH_3}")
  endif()
  # Keeps the last word of each parameter, less the rest of an array's or a function pointer's type.
  string(REGEX REPLACE "\\[[0-9]*\\]|\\)\\([^)]*\\)|^void$" "" arguments "${parameters}")
  string(REGEX REPLACE "[^,]*[ *]([A-Za-z_0-9]+)" "\\1" arguments "${arguments}")
  string(APPEND names "int ${name}_inner(${parameters});\n#define ${name} ${name}_inner\n")
  string(APPEND entries "int ${name}_inner(${parameters});\n"
    "${signature} { return ReportIfFailed(${object}, \"${name}\", ${name}_inner(${arguments})); }\n")
endforeach()
file(CONFIGURE OUTPUT inner_names.h CONTENT "${names}")
file(CONFIGURE OUTPUT entry_points.c CONTENT "${entries}")

target_sources(ceed PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/entry_points.c")
target_include_directories(ceed PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
file(GLOB interface_sources api/*.c api/*/*.c)
set_source_files_properties(${interface_sources} PROPERTIES COMPILE_FLAGS -DSHEAF_INNER_NAMES)
