// sheaf info: what this machine offers.
#include "info.h"

#include <sheaf.h>

#include "failure.h"

const char info_help[] =
    "sheaf info\n"
    "  Lists the processor's instruction set, the GPUs, the resources, why any is missing, and the kernel cache.\n";

void RunInfo(int argc, char **argv) {
  if (argc > 1) FailUsage("info takes no arguments, but has '%s'", argv[1]);
  if (SheafViewInfo(stdout)) Fail("cannot describe this machine");
}
