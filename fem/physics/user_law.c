// Wraps a user's statements in the source of their kernels.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "derived_kernels.text.h"
#include "law_types.text.h"
#include "physics/law.h"

typedef struct {
  const char *arguments, *results, *ending;
} Wording;

static const Wording heat_wording = {"const Real u = sheaf_jet.value[0]; const Vector grad_u = sheaf_jet.gradient[0];",
                                     "Vector flux; Real source;",
                                     "sheaf_jet.value[0] = -source, sheaf_jet.gradient[0] = -flux;"};
static const Wording solid_wording = {"const Vector u = sheaf_jet.value; const Matrix grad_u = sheaf_jet.gradient;",
                                      "Matrix stress; Vector force;",
                                      "sheaf_jet.value = -force, sheaf_jet.gradient = stress;"};

static const char word[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static bool Mentions(const char *text, const char *name) {
  for (size_t length; *text; text += length ? length : 1) {
    length = strspn(text, word);
    if (length == strlen(name) && !strncmp(text, name, length)) return true;
  }
  return false;
}

static void CheckName(const char *const *names, int i) {
  static const char *const taken[] = {"u", "grad_u", "x", "I", "flux", "source", "stress", "force"};
  const char *name = names[i];
  if (!name || !*name || name[strspn(name, word)] || (*name >= '0' && *name <= '9'))
    Fail("the parameter '%s' needs a name of letters, digits and underscores", name ? name : "");
  for (size_t k = 0; k < sizeof taken / sizeof *taken; k++)
    if (!strcmp(name, taken[k])) Fail("a parameter cannot be called '%s', which every law has", name);
  for (int k = 0; k < i; k++)
    if (!strcmp(name, names[k])) Fail("two parameters are called '%s'", name);
}

// Returns it in an array to be released. The statements are in a lambda, so that they may return early.
static char *WriteSource(int dim, SheafPhysics physics, const char *text, int num_parameters,
                         const char *const *names) {
  const Wording *wording = physics == SHEAF_HEAT ? &heat_wording : &solid_wording;
  size_t size = sizeof law_types + sizeof derived_kernels + strlen(text) + 2000;
  for (int i = 0; i < num_parameters; i++) size += strlen(names[i]) + 100;
  char *source = Allocate(size, 1), *end = source;
  end += sprintf(end,
                 "// -*- C++ -*-\n%s\n"
                 "enum { DIMENSION = %d, COMPONENTS = %d, IS_FINITE_STRAIN = %d };\n"
                 "CEED_QFUNCTION_HELPER Jet UserLaw(Point sheaf_point, Jet sheaf_jet, const Vector x) {\n"
                 "  const Matrix I(Vector(1, 0, 0), Vector(0, 1, 0), Vector(0, 0, 1));\n  %s\n  %s\n",
                 law_types, dim, physics == SHEAF_HEAT ? 1 : dim, physics == SHEAF_NEO_HOOKEAN, wording->arguments,
                 wording->results);
  for (int i = 0; i < num_parameters; i++)
    end += sprintf(end, "  const Real %s = Input(sheaf_point, IN_VALUES, %d);\n", names[i], i);
  sprintf(end, "  [&] {\n#line 1 \"law\"\n%s\n;}();\n#line 1 \"kernels\"\n  %s\n  return sheaf_jet;\n}\n%s", text,
          wording->ending, derived_kernels);
  return source;
}

const Law *CreateUserLaw(Pool *pool, const Geometry *geometry, SheafPhysics physics, const char *text,
                         int num_parameters, const char *const *names) {
  for (int i = 0; i < num_parameters; i++) CheckName(names, i);
  const bool is_solid = physics != SHEAF_HEAT;
  const char *result = is_solid ? "stress" : "flux";
  if (!Mentions(text, result)) Fail("the law must set '%s'", result);
  char *source = WriteSource(MeshOf(&geometry->space)->dim, physics, text, num_parameters, names);
  Law *law = Keep(pool, Allocate(1, sizeof *law));
  *law = (Law){.num_inputs = NUM_POINT_INPUTS,
               .store = {.name = "UserStore"},
               .apply = tangent_kernels[is_solid],
               .stored_sizes = {Packed(is_solid ? 4 : 2, 0), Packed(is_solid ? 9 : 3, 0)},
               .mode = CEED_EVAL_GRAD,
               .residual = {.name = "UserResidual"},
               .derivative = {.name = "UserDerivative"},
               .flux = {.name = "UserFlux"},
               .may_hold = Mentions(text, is_solid ? "force" : "source") && Mentions(text, "u")};
  Kernel *kernels[] = {&law->residual, &law->derivative, &law->store, &law->flux};
  for (int i = 0; i < 4; i++) kernels[i]->made = CreateKernelFromText(pool, geometry, source, kernels[i]->name);
  Release(source);
  return law;
}
