// Evaluates a problem from the definitions, with a full matrix for each field and nothing from the library.
#include <math.h>
#include <string.h>

#include "problem.h"

// One element of a member, with the inputs and outputs of its QFunction.
typedef struct {
  const MemberSpec *member;
  int index, num_points;
  double *matrices[2][MAX_FIELDS];  // [direction][point][node]; NULL for the identity
  CeedScalar **values[2];
} Element;

// At points, a basis function is the polynomial through its values at the quadrature points.
static double Factor(const BasisSpec *basis, int point, const CeedScalar *x, int node, bool is_derivative) {
  if (!x) return (is_derivative ? basis->derivative : basis->interp)[point * basis->nodes_1d + node];
  double sum = 0;
  for (int q = 0; q < basis->points_1d; q++)
    sum += basis->interp[q * basis->nodes_1d + node] * Lagrange(basis->q_ref, basis->points_1d, q, *x, is_derivative);
  return sum;
}

static double *FieldMatrix(const Element *element, const FieldSpec *field, const CeedScalar *coordinates) {
  const BasisSpec *basis = field->basis;
  const int P = basis->num_nodes, Q = element->num_points, rows = NumDirections(basis, field->mode) * Q;
  double *matrix = SCRATCH(double, rows *P);
  for (int i = 0; i < rows * P; i++)
    matrix[i] = basis->nodes_1d ? 1 : (field->mode == CEED_EVAL_INTERP ? basis->interp : basis->derivative)[i];
  for (int row = 0; basis->nodes_1d && row < rows; row++)
    for (int d = 0, stride = 1; d < basis->dim; d++, stride *= basis->nodes_1d) {
      const int point = row % Q / Power(basis->points_1d, d) % basis->points_1d;
      const CeedScalar *x = element->member->points
                                ? coordinates + EntryIndex(element->member->points, element->index, row % Q, d)
                                : NULL;
      for (int node = 0; node < basis->nodes_1d; node++) {
        const double factor = Factor(basis, point, x, node, field->mode == CEED_EVAL_GRAD && row / Q == d);
        for (int start = node * stride; start < P; start += stride * basis->nodes_1d)
          for (int n = start; n < start + stride; n++) matrix[row * P + n] *= factor;
      }
    }
  return matrix;
}

static Element CreateElement(const MemberSpec *member) {
  Element element = {.member = member,
                     .values = {SCRATCH(CeedScalar *, MAX_FIELDS), SCRATCH(CeedScalar *, MAX_FIELDS)}};
  for (int side = INPUT; side <= OUTPUT; side++)
    for (int f = 0; f < member->num_fields[side]; f++)
      element.values[side][f] = SCRATCH(CeedScalar, member->fields[side][f].size * member->num_points);
  return element;
}

static void MoveToElement(Element *element, int index, CeedScalar *const *vectors) {
  const MemberSpec *member = element->member;
  element->index = index;
  element->num_points = PointsInElement(member, index);
  for (int side = INPUT; side <= OUTPUT && (index == 0 || member->points); side++)
    for (int f = 0; f < member->num_fields[side]; f++) {
      const FieldSpec *field = &member->fields[side][f];
      if (field->basis && field->restriction)
        element->matrices[side][f] = FieldMatrix(element, field, vectors[member->coordinates]);
    }
}

static int NumNodes(const Element *element, const FieldSpec *field) {
  return field->basis ? field->basis->num_nodes : element->num_points;
}

// Takes nodal values [component][node] to the points of an input, or adds the transpose of an output to them.
static void ApplyMatrix(const Element *element, int side, int f, double *nodal) {
  const FieldSpec *field = &element->member->fields[side][f];
  const int P = NumNodes(element, field), Q = element->num_points, C = field->restriction->num_comp;
  const double one = 1, *matrix = element->matrices[side][f];
  for (int s = 0; s < field->size; s++)
    for (int q = 0; q < Q; q++) {
      CeedScalar *value = &element->values[side][f][s * Q + q];
      const double *row = matrix ? matrix + (s / C * Q + q) * P : &one;
      double *nodes = nodal + s % C * P + (matrix ? 0 : q), sum = 0;
      const int count = matrix ? P : 1;
      for (int n = 0; side == INPUT && n < count; n++) sum += row[n] * nodes[n];
      for (int n = 0; side == OUTPUT && n < count; n++) nodes[n] += row[n] * *value;
      if (side == INPUT) *value = sum;
    }
}

// Entry (row, column) of an element's orientation matrix, which is at most tridiagonal.
static int Orientation(const RestrictionSpec *r, int elem, int row, int column) {
  if (row < 0 || column < 0 || (r->kind != AT_POINTS && (row >= r->elem_size || column >= r->elem_size))) return 0;
  if (r->kind == CURL_ORIENTED) return r->curl_orients[3 * (elem * r->elem_size + row) + 1 + column - row];
  return row != column ? 0 : r->kind == ORIENTED && r->orients[elem * r->elem_size + row] ? -1 : 1;
}

// Gathers from the vector into nodal values, or scatters into it.
static void Restrict(const Element *element, int side, const FieldSpec *field, CeedScalar *vector, double *nodal) {
  const RestrictionSpec *r = field->restriction;
  const int P = NumNodes(element, field);
  for (int i = 0; i < r->num_comp * P; i++)
    for (int n = i % P - 1; n <= i % P + 1; n++) {
      const int sign = Orientation(r, element->index, i % P, n);
      if (sign && side == INPUT) nodal[i] += sign * vector[EntryIndex(r, element->index, n, i / P)];
      if (sign && side == OUTPUT) vector[EntryIndex(r, element->index, n, i / P)] += sign * nodal[i];
    }
}

static double *NodalZeros(const Element *element, const FieldSpec *field) {
  return SCRATCH(double, field->restriction->num_comp *NumNodes(element, field));
}

static double Weight(const BasisSpec *basis, int point) {
  double weight = basis->nodes_1d ? 1 : basis->weights[point];
  for (int d = 0; basis->nodes_1d && d < basis->dim; d++, point /= basis->points_1d)
    weight *= basis->weights[point % basis->points_1d];
  return weight;
}

static void LoadInputs(const Element *element, CeedScalar *const *vectors) {
  for (int f = 0; f < element->member->num_fields[INPUT]; f++) {
    const FieldSpec *field = &element->member->fields[INPUT][f];
    if (field->restriction) {
      double *nodal = NodalZeros(element, field);
      Restrict(element, INPUT, field, vectors[field->vector], nodal);
      ApplyMatrix(element, INPUT, f, nodal);
    } else {
      for (int q = 0; q < element->num_points; q++)
        element->values[INPUT][f][q] = element->member->points ? 1 : Weight(field->basis, q);
    }
  }
}

static void CallQFunction(const Element *element) {
  MixOnHost(&element->member->mix, element->num_points, (const CeedScalar *const *)element->values[INPUT],
            element->values[OUTPUT]);
}

static void AddOutputs(const Element *element, CeedScalar *const *vectors) {
  CallQFunction(element);
  for (int f = 0; f < element->member->num_fields[OUTPUT]; f++) {
    const FieldSpec *field = &element->member->fields[OUTPUT][f];
    double *nodal = NodalZeros(element, field);
    ApplyMatrix(element, OUTPUT, f, nodal);
    Restrict(element, OUTPUT, field, vectors[field->vector], nodal);
  }
}

// Sets active input value `which` to 1 at every point and the others to 0.
static void SetUnitInput(const Element *element, int which) {
  const int Q = element->num_points;
  for (int f = 0, i = 0; f < element->member->num_fields[INPUT]; f++) {
    const FieldSpec *field = &element->member->fields[INPUT][f];
    for (int s = 0; field->is_active && s < field->size; s++, i++)
      for (int q = 0; q < Q; q++) element->values[INPUT][f][s * Q + q] = i == which;
  }
}

static void AssembleQFunction(const Element *element, CeedScalar *assembled) {
  const MemberSpec *member = element->member;
  const int Q = element->num_points, e = element->index,
            N = NumActiveValues(member, INPUT) * NumActiveValues(member, OUTPUT);
  for (int i = 0, k = 0; k < N; i++) {
    SetUnitInput(element, i);
    CallQFunction(element);
    for (int f = 0; f < member->num_fields[OUTPUT]; f++)
      for (int s = 0; member->fields[OUTPUT][f].is_active && s < member->fields[OUTPUT][f].size; s++, k++)
        for (int q = 0; q < Q; q++) {
          const CeedSize at =
              member->points ? EntryIndex(member->points, e, q, 0) / member->dim * N + k : (e * N + k) * Q + q;
          assembled[at] = element->values[OUTPUT][f][s * Q + q];
        }
  }
}

// A group is the active fields of one side that share a basis and a restriction. Its first field stands for it.
static bool IsInGroup(const FieldSpec *field, const FieldSpec *group) {
  return field->is_active && field->basis == group->basis && field->restriction == group->restriction;
}

static bool StartsGroup(const FieldSpec *fields, int f) {
  for (int earlier = 0; earlier < f; earlier++)
    if (IsInGroup(&fields[earlier], &fields[f])) return false;
  return fields[f].is_active;
}

// Column by column, before orientation: [input component][input node][output component][output node].
static double *ElementMatrix(const Element *element, const FieldSpec *in, const FieldSpec *out) {
  const MemberSpec *member = element->member;
  const int columns = in->restriction->num_comp * in->restriction->elem_size;
  const int rows = out->restriction->num_comp * out->restriction->elem_size;
  double *matrix = SCRATCH(double, rows *columns), *unit = NodalZeros(element, in);
  SetUnitInput(element, -1);
  for (int column = 0; column < columns; column++) {
    unit[column] = 1;
    for (int f = 0; f < member->num_fields[INPUT]; f++)
      if (IsInGroup(&member->fields[INPUT][f], in)) ApplyMatrix(element, INPUT, f, unit);
    unit[column] = 0;
    CallQFunction(element);
    for (int f = 0; f < member->num_fields[OUTPUT]; f++)
      if (IsInGroup(&member->fields[OUTPUT][f], out)) ApplyMatrix(element, OUTPUT, f, matrix + column * rows);
  }
  return matrix;
}

static void AddDiagonal(const RestrictionSpec *r, int elem, const double *matrix, Action action, CeedScalar *result) {
  const int P = r->elem_size, C = r->num_comp;
  for (int n = 0; n < P; n++)
    for (int block = 0; block < C * C; block++) {
      const int co = block / C, ci = block % C;
      const double value = matrix[((ci * P + n) * C + co) * P + n];
      if (action == ASSEMBLE_POINT_BLOCK)
        result[EntryIndex(r, elem, n, 0) * (r->comp_stride == 1 ? C : C * C) + block] += value;
      for (int m = n - 1; action == ASSEMBLE_DIAGONAL && co == ci && m <= n + 1; m++)
        if (Orientation(r, elem, n, m))
          result[EntryIndex(r, elem, m, co)] += fabs((double)Orientation(r, elem, n, m)) * value;
    }
}

static void ListEntries(const RestrictionSpec *in, const RestrictionSpec *out, int elem, const double *matrix,
                        CeedSize at, const Answer *answer) {
  for (int block = 0; block < in->num_comp * out->num_comp; block++)
    for (int entry = 0; entry < out->elem_size * in->elem_size; entry++, at++) {
      const int ci = block / out->num_comp, co = block % out->num_comp, r = entry / in->elem_size,
                s = entry % in->elem_size;
      for (int m = r - 1; m <= r + 1; m++)
        for (int n = s - 1; n <= s + 1; n++) {
          const int sign = Orientation(out, elem, m, r) * Orientation(in, elem, n, s);
          if (sign)
            answer->assembled[at] +=
                sign * matrix[((ci * in->elem_size + n) * out->num_comp + co) * out->elem_size + m];
        }
      answer->rows[at] = (CeedInt)EntryIndex(out, elem, r, co);
      answer->columns[at] = (CeedInt)EntryIndex(in, elem, s, ci);
    }
}

// Visits every pair of groups, and returns how many entries the member lists in a full matrix. `element` may be NULL.
static CeedSize AssemblePairs(const MemberSpec *member, const Element *element, Action action, CeedSize start,
                              const Answer *answer) {
  CeedSize count = 0;
  for (int i = 0; i < member->num_fields[INPUT]; i++)
    for (int o = 0; StartsGroup(member->fields[INPUT], i) && o < member->num_fields[OUTPUT]; o++) {
      if (!StartsGroup(member->fields[OUTPUT], o)) continue;
      const FieldSpec *in = &member->fields[INPUT][i], *out = &member->fields[OUTPUT][o];
      const RestrictionSpec *from = in->restriction, *to = out->restriction;
      const CeedSize size = (CeedSize)from->elem_size * from->num_comp * to->elem_size * to->num_comp;
      if (element && action == ASSEMBLE_MATRIX)
        ListEntries(from, to, element->index, ElementMatrix(element, in, out), start + count + element->index * size,
                    answer);
      else if (element && from == to)
        AddDiagonal(from, element->index, ElementMatrix(element, in, out), action, answer->assembled);
      count += member->num_elem * size;
    }
  return count;
}

static void PrepareAssembly(const Problem *problem, Action action, Answer *answer) {
  const MemberSpec *first = problem->members;
  const bool is_diagonal = action == ASSEMBLE_DIAGONAL || action == ASSEMBLE_POINT_BLOCK;
  CeedSize count =
      is_diagonal ? problem->active_length[INPUT] * (action == ASSEMBLE_DIAGONAL ? 1 : BlockSize(problem)) : 0;
  for (int e = 0; action == ASSEMBLE_QFUNCTION && e < first->num_elem; e++)
    count += PointsInElement(first, e) * NumActiveValues(first, INPUT) * NumActiveValues(first, OUTPUT);
  if (action == ASSEMBLE_MATRIX) {
    for (int m = 0; m < problem->num_members; m++) count += AssemblePairs(&problem->members[m], NULL, action, 0, NULL);
    answer->rows = SCRATCH(CeedInt, count);
    answer->columns = SCRATCH(CeedInt, count);
  }
  answer->num_assembled = count;
  answer->assembled = SCRATCH(CeedScalar, count);
  for (CeedSize i = 0; is_diagonal && problem->adds_assembly && i < count; i++) answer->assembled[i] = 1;
}

static void VisitElements(const Problem *problem, Action action, const Answer *answer) {
  CeedSize start = 0;
  for (const MemberSpec *member = problem->members; member < problem->members + problem->num_members; member++) {
    Element element = CreateElement(member);
    for (int e = 0; e < member->num_elem; e++) {
      MoveToElement(&element, e, answer->vectors);
      const size_t mark = MarkScratch();
      LoadInputs(&element, answer->vectors);
      if (action < ASSEMBLE_QFUNCTION) AddOutputs(&element, answer->vectors);
      if (action == ASSEMBLE_QFUNCTION) AssembleQFunction(&element, answer->assembled);
      if (action > ASSEMBLE_QFUNCTION) AssemblePairs(member, &element, action, start, answer);
      ReleaseScratch(mark);
    }
    start += AssemblePairs(member, NULL, action, 0, NULL);
  }
}

Answer ModelAnswer(const Problem *problem, Action action) {
  Answer answer = {0};
  for (int v = 0; v < problem->num_vectors; v++) {
    const VectorSpec *vector = &problem->vectors[v];
    answer.vectors[v] = SCRATCH(CeedScalar, vector->length);
    if (!IsOverwritten(problem, v, action))
      memcpy(answer.vectors[v], vector->values, vector->length * sizeof(CeedScalar));
  }
  PrepareAssembly(problem, action, &answer);
  VisitElements(problem, action, &answer);
  if (action == APPLY_THEN_ADD) VisitElements(problem, action, &answer);
  return answer;
}
