// Fortran routines for bases.
#include "binding.h"

CEED_EXTERN void ceedbasiscreatetensorh1lagrange_(const int *ceed, const int *dim, const int *num_comp,
                                                  const int *num_nodes, const int *num_points, const int *quad_mode,
                                                  int *basis, int *err) {
  CeedBasis created;
  *err = Publish(
      CeedBasisCreateTensorH1Lagrange(CeedAt(*ceed), *dim, *num_comp, *num_nodes, *num_points, *quad_mode, &created),
      &created, KIND_BASIS, basis);
}

CEED_EXTERN void ceedbasiscreatetensorh1_(const int *ceed, const int *dim, const int *num_comp, const int *num_nodes,
                                          const int *num_points, const CeedScalar *interp, const CeedScalar *grad,
                                          const CeedScalar *points, const CeedScalar *weights, int *basis, int *err) {
  CeedBasis created;
  *err = Publish(CeedBasisCreateTensorH1(CeedAt(*ceed), *dim, *num_comp, *num_nodes, *num_points, interp, grad, points,
                                         weights, &created),
                 &created, KIND_BASIS, basis);
}

CEED_EXTERN void ceedbasiscreateh1_(const int *ceed, const int *topology, const int *num_comp, const int *num_nodes,
                                    const int *num_points, const CeedScalar *interp, const CeedScalar *grad,
                                    const CeedScalar *points, const CeedScalar *weights, int *basis, int *err) {
  CeedBasis created;
  *err = Publish(CeedBasisCreateH1(CeedAt(*ceed), *topology, *num_comp, *num_nodes, *num_points, interp, grad, points,
                                   weights, &created),
                 &created, KIND_BASIS, basis);
}

CEED_EXTERN void ceedbasiscreatehdiv_(const int *ceed, const int *topology, const int *num_comp, const int *num_nodes,
                                      const int *num_points, const CeedScalar *interp, const CeedScalar *div,
                                      const CeedScalar *points, const CeedScalar *weights, int *basis, int *err) {
  CeedBasis created;
  *err = Publish(CeedBasisCreateHdiv(CeedAt(*ceed), *topology, *num_comp, *num_nodes, *num_points, interp, div, points,
                                     weights, &created),
                 &created, KIND_BASIS, basis);
}

CEED_EXTERN void ceedbasiscreatehcurl_(const int *ceed, const int *topology, const int *num_comp, const int *num_nodes,
                                       const int *num_points, const CeedScalar *interp, const CeedScalar *curl,
                                       const CeedScalar *points, const CeedScalar *weights, int *basis, int *err) {
  CeedBasis created;
  *err = Publish(CeedBasisCreateHcurl(CeedAt(*ceed), *topology, *num_comp, *num_nodes, *num_points, interp, curl,
                                      points, weights, &created),
                 &created, KIND_BASIS, basis);
}

CEED_EXTERN void ceedbasisapply_(const int *basis, const int *num_elem, const int *t_mode, const int *eval_mode,
                                 const int *u, const int *v, int *err) {
  *err = CeedBasisApply(BasisAt(*basis), *num_elem, *t_mode, *eval_mode, VectorAt(*u), VectorAt(*v));
}

CEED_EXTERN void ceedbasisgetnumnodes_(const int *basis, int *num_nodes, int *err) {
  *err = CeedBasisGetNumNodes(BasisAt(*basis), num_nodes);
}

CEED_EXTERN void ceedbasisgetnumquadraturepoints_(const int *basis, int *num_points, int *err) {
  *err = CeedBasisGetNumQuadraturePoints(BasisAt(*basis), num_points);
}

CEED_EXTERN void ceedbasisgetinterp1d_(const int *basis, const CeedScalar *base, int64_t *offset, int *err) {
  const CeedScalar *array;
  *err = CeedBasisGetInterp1D(BasisAt(*basis), &array);
  if (!*err) *offset = OffsetOf(array, base);
}

CEED_EXTERN void ceedbasisgetgrad1d_(const int *basis, const CeedScalar *base, int64_t *offset, int *err) {
  const CeedScalar *array;
  *err = CeedBasisGetGrad1D(BasisAt(*basis), &array);
  if (!*err) *offset = OffsetOf(array, base);
}

CEED_EXTERN void ceedbasisgetqref_(const int *basis, const CeedScalar *base, int64_t *offset, int *err) {
  const CeedScalar *array;
  *err = CeedBasisGetQRef(BasisAt(*basis), &array);
  if (!*err) *offset = OffsetOf(array, base);
}

CEED_EXTERN void ceedbasisgetcollocatedgrad_(const int *basis, CeedScalar *matrix, int *err) {
  *err = CeedBasisGetCollocatedGrad(BasisAt(*basis), matrix);
}

CEED_EXTERN void ceedbasissetnumviewtabs_(const int *basis, const int *num_tabs, int *err) {
  *err = CeedBasisSetNumViewTabs(BasisAt(*basis), *num_tabs);
}

CEED_EXTERN void ceedbasisview_(const int *basis, int *err) { *err = View(BasisAt(*basis)); }

CEED_EXTERN void ceedbasisdestroy_(int *basis, int *err) { *err = Destroy(basis, KIND_BASIS); }
