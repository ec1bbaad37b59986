// Undoes begin.h.
#pragma once

#undef CeedScalar
#undef float
#undef double
#undef int32_t
#undef uint32_t
#undef int64_t
#undef uint64_t
#undef memcpy
#undef printf
#undef fprintf
#undef puts
#undef fputs
