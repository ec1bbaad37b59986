// The headers inside the library, which embed.cmake gathers at build time.
#pragma once

extern const int num_embedded_headers;
extern const char *const embedded_names[], *const embedded_texts[];
extern const char embedded_digest[];  // of them all
