// sheaf info: what this machine offers.
#include "info.h"

#include <sheaf.h>

#include "base/runtime.h"
#include "usage.h"

const char info_help[] =
    "sheaf info\n"
    "  Lists the processor's instruction set, the GPUs, the resources, why any is missing, and the kernel cache.\n";

void RunInfo(char **arguments) {
  if (*arguments) FailUsage("info takes no arguments, but has '%s'", *arguments);
  if (SheafViewInfo(stdout)) Fail("cannot describe this machine");
}
