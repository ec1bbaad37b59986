# Writes the C file OUTPUT, which defines what embedded.h declares. ENTRIES lists NAME=FILE, with | between
# entries; a header with no file is empty.
string(REPLACE "|" ";" entries "${ENTRIES}")
set(arrays "")
set(names "")
set(texts "")
set(count 0)
foreach(entry IN LISTS entries)
  string(REGEX MATCH "^([^=]*)=(.*)$" matched "${entry}")
  set(name "${CMAKE_MATCH_1}")
  set(file "${CMAKE_MATCH_2}")
  string(APPEND names "  \"${name}\",\n")
  set(bytes "")
  if(NOT file STREQUAL "")
    # NVRTC finds a header by its whole name only, so one that includes a sibling must give that.
    string(REGEX REPLACE "[^/]+$" "" folder "${name}")
    file(READ "${file}" text)
    if(name MATCHES "^sheaf/")  # a path from the top of src/
      string(REGEX REPLACE "#include \"([^\"]*/[^\"]*)\"" "#include <sheaf/\\1>" text "${text}")
    endif()
    string(REGEX REPLACE "#include \"([^\"]*)\"" "#include <${folder}\\1>" text "${text}")
    string(HEX "${text}" bytes)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  endif()
  string(APPEND arrays "static const unsigned char text_${count}[] = {${bytes}0};\n")
  string(APPEND texts "  (const char *)text_${count},\n")
  math(EXPR count "${count} + 1")
endforeach()
string(SHA256 digest "${names}${arrays}")

file(WRITE "${OUTPUT}" "// Written by embed.cmake.
#include \"jit/embedded.h\"
${arrays}
const int num_embedded_headers = ${count};
const char *const embedded_names[] = {\n${names}};
const char *const embedded_texts[] = {\n${texts}};
const char embedded_digest[] = \"${digest}\";
")
