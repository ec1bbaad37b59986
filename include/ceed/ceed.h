/// @file
/// The interface that applications use.
#ifndef CEED_H
#define CEED_H

#include <ceed/types.h>

#ifndef CEED_RUNNING_JIT_PASS
#include <ceed/ceed-env.h>
#include <ceed/deprecated.h>
#include <ceed/interface/basis.h>
#include <ceed/interface/context.h>
#include <ceed/interface/context_fields.h>
#include <ceed/interface/library.h>
#include <ceed/interface/operator.h>
#include <ceed/interface/qfunction.h>
#include <ceed/interface/restriction.h>
#include <ceed/interface/vector.h>
#include <ceed/macros.h>
#endif

#endif
