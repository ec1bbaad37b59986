// `sheaf solve`.
#pragma once

void RunSolve(int argc, char **argv);
