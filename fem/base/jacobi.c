// Newton's method on the three-term recurrence, with the roots already found divided out.
#include "base/jacobi.h"

#include <math.h>

static double Jacobi(int n, double alpha, double beta, double x) {
  double previous = 1, current = n ? ((alpha + beta + 2) * x + alpha - beta) / 2 : 1;
  for (int k = 2; k <= n; k++) {
    const double c = 2 * k + alpha + beta;
    const double next = (c - 1) * (c * (c - 2) * x + alpha * alpha - beta * beta) * current -
                        2 * (k + alpha - 1) * (k + beta - 1) * c * previous;
    previous = current;
    current = next / (2 * k * (k + alpha + beta) * (c - 2));
  }
  return current;
}

static double JacobiSlope(int n, double alpha, double beta, double x) {
  return (n + alpha + beta + 1) / 2 * Jacobi(n - 1, alpha + 1, beta + 1, x);
}

// On [-1, 1]. From the left of all that remain, the method rises steadily to the nearest.
static void JacobiRoots(int n, double alpha, double beta, double *roots) {
  for (int i = 0; i < n; i++) {
    double x = -1, step;
    do {
      double poles = 0;
      for (int j = 0; j < i; j++) poles += 1 / (x - roots[j]);
      const double value = Jacobi(n, alpha, beta, x);
      step = value / (JacobiSlope(n, alpha, beta, x) - value * poles);
      x -= step;
    } while (fabs(step) > 1e-12);
    roots[i] = x;
  }
}

void GaussJacobi(int n, int alpha, double *points, double *weights) {
  JacobiRoots(n, alpha, 0, points);
  for (int i = 0; i < n; i++) {
    const double x = points[i], slope = JacobiSlope(n, alpha, 0, x);
    weights[i] = 1 / ((1 - x * x) * slope * slope);
    points[i] = (1 + x) / 2;
  }
}

void LobattoPoints(int degree, double *points) {
  JacobiRoots(degree - 1, 1, 1, points + 1);
  points[0] = -1, points[degree] = 1;
  for (int i = 0; 2 * i <= degree; i++) {
    const double half_width = (points[degree - i] - points[i]) / 4;
    points[i] = 0.5 - half_width, points[degree - i] = 0.5 + half_width;
  }
}
