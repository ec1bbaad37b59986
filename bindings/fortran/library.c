// Fortran routines for the Ceed, requests and quadrature.
#include "binding.h"

CEED_EXTERN void ceedinit_(const char *resource, int *ceed, int *err, size_t resource_length) {
  char text[MAX_STRING + 1];
  Ceed created;
  *err = ReadString(NULL, resource, resource_length, text);
  if (!*err) *err = Publish(CeedInit(text, &created), &created, KIND_CEED, ceed);
}

CEED_EXTERN void ceedisdeterministic_(const int *ceed, int *is_deterministic, int *err) {
  bool flag;
  *err = CeedIsDeterministic(CeedAt(*ceed), &flag);
  if (!*err) *is_deterministic = flag;
}

CEED_EXTERN void ceedgetpreferredmemtype_(const int *ceed, int *mem_type, int *err) {
  CeedMemType side;
  *err = CeedGetPreferredMemType(CeedAt(*ceed), &side);
  if (!*err) *mem_type = side;
}

CEED_EXTERN void ceedsetnumviewtabs_(const int *ceed, const int *num_tabs, int *err) {
  *err = CeedSetNumViewTabs(CeedAt(*ceed), *num_tabs);
}

CEED_EXTERN void ceedview_(const int *ceed, int *err) { *err = View(CeedAt(*ceed)); }

CEED_EXTERN void ceeddestroy_(int *ceed, int *err) { *err = Destroy(ceed, KIND_CEED); }

CEED_EXTERN void ceedrequestwait_(CEED_UNUSED const int *request, int *err) { *err = 0; }

CEED_EXTERN void ceedgaussquadrature_(const int *count, CeedScalar *points, CeedScalar *weights, int *err) {
  *err = CeedGaussQuadrature(*count, points, weights);
}

CEED_EXTERN void ceedlobattoquadrature_(const int *count, CeedScalar *points, CeedScalar *weights, int *err) {
  *err = CeedLobattoQuadrature(*count, points, weights);
}
