// The modes that cost a body no energy: a constant temperature, or a rigid motion.
#pragma once

static inline int CountModes(int num_components) { return num_components * (num_components + 1) / 2; }

// Component c of a mode, at x. The translations come first, and then the turns about z, x and y.
static inline double RigidMode(int num_components, int mode, int c, const double *x) {
  if (mode < num_components) return mode == c;
  const int from = mode - num_components, to = (from + 1) % 3;
  return c == from ? -x[to] : c == to ? x[from] : 0;
}
