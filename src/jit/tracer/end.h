// Undoes begin.h.
#pragma once

#undef CeedScalar
#undef float
#undef double
#undef printf
#undef fprintf
#undef puts
#undef fputs
