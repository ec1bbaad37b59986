/// @file
/// Queries and helpers beyond ceed.h.
#ifndef CEED_BACKEND_H
#define CEED_BACKEND_H

#include <ceed/ceed.h>
#include <ceed/query/basis.h>
#include <ceed/query/context.h>
#include <ceed/query/dense.h>
#include <ceed/query/library.h>
#include <ceed/query/macros.h>
#include <ceed/query/operator.h>
#include <ceed/query/qfunction.h>
#include <ceed/query/restriction.h>
#include <ceed/query/vector.h>

#endif
