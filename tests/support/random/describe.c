// A problem in words, for failure reports. Objects that fields share show the same tag.
#include <stdio.h>

#include "problem.h"

static int Tag(const MemberSpec *member, const void *object) {
  for (int side = INPUT, tag = 0; side <= OUTPUT; side++)
    for (int f = 0; f < member->num_fields[side]; f++, tag++)
      if (member->fields[side][f].basis == object || member->fields[side][f].restriction == object) return tag;
  return -1;
}

static void DescribeField(FILE *text, const MemberSpec *member, const FieldSpec *field) {
  static const char *const bases[] = {"Gauss Lagrange", "Lobatto Lagrange", "tensor", "H1", "H(div)", "H(curl)"};
  static const char *const restrictions[] = {"offsets", "oriented",        "curl-oriented",
                                             "strides", "backend strides", "points"};
  const BasisSpec *basis = field->basis;
  const RestrictionSpec *r = field->restriction;
  fprintf(text, "%s %s, size %d", field->is_active ? "active" : "passive", CeedEvalModes[field->mode], field->size);
  if (basis)
    fprintf(text, "; B%d %s P=%d Q=%d", Tag(member, basis), bases[basis->kind],
            basis->nodes_1d ? basis->nodes_1d : basis->num_nodes,
            basis->nodes_1d ? basis->points_1d : basis->num_points);
  if (r)
    fprintf(text, "; R%d %s (%s), %d components %d apart, L=%td; vector %d", Tag(member, r), restrictions[r->kind],
            r->pattern, r->num_comp, r->offsets ? r->comp_stride : r->strides[1], r->l_size, field->vector);
}

const char *DescribeProblem(const Problem *problem) {
  enum { CAPACITY = 16384 };
  char *buffer = SCRATCH(char, CAPACITY);
  FILE *text = fmemopen(buffer, CAPACITY - 1, "w");
  CHECK(text);
  fprintf(text, "  %s%s; reuse %s; borrowed vectors:", problem->is_sequential ? "sequential " : "",
          problem->is_composite ? "composite" : "plain", problem->reuses_assembly ? "on" : "off");
  for (int v = 0; v < problem->num_vectors; v++)
    if (problem->vectors[v].is_borrowed) fprintf(text, " %d", v);
  for (const MemberSpec *member = problem->members; member < problem->members + problem->num_members; member++) {
    fprintf(text, "\n  %dD, %d elements, %s%d points, vec_length %d", member->dim, member->num_elem,
            member->points ? "at up to " : "", member->num_points, member->mix.vec_length);
    for (int side = INPUT; side <= OUTPUT; side++)
      for (int f = 0; f < member->num_fields[side]; f++) {
        fprintf(text, "\n    %s%d: ", side == INPUT ? "in" : "out", f);
        DescribeField(text, member, &member->fields[side][f]);
      }
  }
  fclose(text);
  return buffer;
}
