// `sheaf solve`.
#pragma once

// `arguments` follow the word "solve", and end with NULL.
void RunSolve(char **arguments);
