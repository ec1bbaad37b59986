#include "ceed/ceed.h"
