// What every engine wants to know of a restriction. Offsets are read for it once, by whoever asks first.
#pragma once

#include "plan/restriction.h"

typedef struct {
  CeedSize first,
      last;  // bounds on the entries reached, exact unless elements are listed; `last` is less if there are none
  bool is_distinct;      // no entry is reached twice; known of strides only
  bool is_onto;          // ... and those that are reached are all the leading ones
  bool is_in_order;      // the offsets count 0, 1, 2, ...
  CeedInt divisor;       // the greatest that all offsets have in common; 0 if they are all 0
  const CeedInt *steps;  // RESTRICTION_OFFSETS: from each node to the next, if the same in every element, or else 0
} Analysis;

int RestrictionAnalyse(const Restriction *restriction, Analysis *analysis);
