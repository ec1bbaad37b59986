// Solves the one-dimensional eigenproblem of an element, and sums its eigenvalues over the axes.
#include "math/spectrum.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "math/eigen.h"

// product = matrix^T diag(weights) matrix + shift I
static void WeightedGram(const TensorElement *element, const CeedScalar *matrix, double shift, CeedScalar *product) {
  const CeedSize size = element->nodes_1d;
  for (CeedSize i = 0; i < size; i++)
    for (CeedSize j = 0; j <= i; j++) {
      double sum = i == j ? shift : 0;
      for (CeedSize q = 0; q < element->points_1d; q++)
        sum += (double)matrix[q * size + i] * element->weights[q] * matrix[q * size + j];
      product[i * size + j] = product[j * size + i] = sum;
    }
}

static void SumOverAxes(const TensorElement *element, const CeedScalar *values_1d, CeedScalar *values) {
  const CeedInt size = element->nodes_1d;
  CeedSize count = 1;
  for (CeedInt axis = 0; axis < element->dim; axis++) count *= size;
  const CeedScalar least = count * CEED_EPSILON;
  for (CeedSize mode = 0; mode < count; mode++) {
    double sum = element->has_mass;
    for (CeedSize axis = 0, rest = mode; element->has_stiffness && axis < element->dim; axis++, rest /= size)
      sum += values_1d[rest % size];
    values[mode] = fabs(sum) < least ? least : sum;
  }
}

int ElementSpectrum(const TensorElement *element, CeedScalar *to_modes, CeedScalar *values) {
  const CeedSize size = element->nodes_1d, square = size * size;
  CeedScalar *mass;
  TRY(NEW(3 * square + size, &mass));
  CeedScalar *stiffness = mass + square, *vectors = stiffness + square, *values_1d = vectors + square;
  WeightedGram(element, element->interp, 0, mass);
  // The shift makes the constant mode invertible.
  WeightedGram(element, element->derivative, element->dim > 2 ? 1e-6 : 1e-4, stiffness);
  const int status = DiagonalizeSimultaneously(size, stiffness, mass, vectors, values_1d);
  if (!status) {
    for (CeedSize i = 0; i < square; i++) to_modes[i] = vectors[i % size * size + i / size];
    SumOverAxes(element, values_1d, values);
  }
  free(mass);
  return status;
}
