set(check "${CMAKE_CURRENT_SOURCE_DIR}/check")
add_test(NAME symbols.Declared COMMAND "${check}" declared
  "${CMAKE_C_COMPILER}" "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_BINARY_DIR}/include")
add_test(NAME symbols.Exported COMMAND "${check}" exported "${CMAKE_NM}" $<TARGET_FILE:ceed>)
add_test(NAME symbols.UsedByTheSuite COMMAND "${check}" used "${CMAKE_NM}" $<TARGET_FILE:suite>)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.h")
add_test(NAME symbols.Documented COMMAND awk -f "${CMAKE_CURRENT_SOURCE_DIR}/documented.awk" ${headers})

foreach(folder IN ITEMS api/operator cpu)
  add_test(NAME "symbols.NoCirclesIn:${folder}"
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/layers" "${CMAKE_NM}" "${folder}" $<TARGET_OBJECTS:ceed> COMMAND_EXPAND_LISTS)
endforeach()
