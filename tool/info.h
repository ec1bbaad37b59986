// sheaf info: what this machine offers.
#pragma once

extern const char info_help[];

void RunInfo(int argc, char **argv);
