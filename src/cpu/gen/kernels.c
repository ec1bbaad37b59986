// Each new kernel calls the body of an old one with a copy of its step's Product, which the compiler can see through.
#include "cpu/gen/kernels.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "cpu/port.h"

enum { MAX_STEPS = 64 };  // any further ones stay as they are, to bound the time of compilation

typedef struct {
  Text source;
  int num_steps;
  Step *steps[MAX_STEPS];
} Listing;

static void AppendCall(const Kernels *kernels, const Transform *transform, const Step *step, Text *text) {
  const Product *p = &step->product;
  const CeedTransposeMode back = transform->direction;
  const CeedInt nodes = (CeedInt)(back ? p->rows : p->depth), points = (CeedInt)(back ? p->depth : p->rows);
  const char *arrays = back ? "(Lanes *)to, (Lanes *)from" : "(Lanes *)from, (Lanes *)to";
  if (step->kernel == kernels->multiply)
    TextAppend(text, "  Multiply(&p, from, to");
  else if (step->kernel == kernels->multiply_large)
    TextAppend(text, "  MultiplyLarge(&p, from, to");
  else if (step->kernel == kernels->multiply_listed)
    TextAppend(text, "  MultiplyListed(&p, from, to");
  else if (p->symmetry && step->kernel == kernels->find_sweep((CeedInt)p->rows, (CeedInt)p->depth, p->symmetry))
    TextAppend(text, "  AlongAxis(%td, %td, p.symmetry, p.adds, &p, (Lanes *)from, (Lanes *)to", p->rows, p->depth);
  else if (step->kernel == kernels->sweep)
    TextAppend(text, "  SweepLines(%td, %d, &p, (Lanes *)from, (Lanes *)to", p->depth, p->depth > 1 && p->symmetry);
  else if (step->kernel == kernels->find_interp(nodes, points, back))
    TextAppend(text, "  Interp(%d, %d, %d, &p, %s", nodes, points, back, arrays);
  else
    TextAppend(text, "  %s(%d, %d, &p, %s", step == &transform->in_planes ? "InPlanes" : "AlongZ", points, back,
               arrays);
  TextAppend(text, ", stream);\n");
}

static void AppendSizes(const char *member, const CeedSize *sizes, int count, Text *text) {
  TextAppend(text, ", .%s = {", member);
  for (int i = 0; i < count; i++) TextAppend(text, "%td,", sizes[i]);
  TextAppend(text, "}");
}

static void AppendProduct(const Product *p, Text *text) {
  TextAppend(text,
             "  const Product p = {given->matrix, %td, %td, %td, .adds = %d, .dim = %d, .repeats = {%d, %d},\n"
             "    .symmetry = %d, .num_more = %td, .run_stride = %td, .starts = given->starts,\n"
             "    .indices = given->indices",
             p->rows, p->depth, p->columns, p->adds, p->dim, p->repeats[0], p->repeats[1], p->symmetry, p->num_more,
             p->run_stride);
  AppendSizes("matrix_strides", p->matrix_strides, 2, text);
  AppendSizes("from_strides", p->from_strides, 4, text);
  AppendSizes("to_strides", p->to_strides, 4, text);
  TextAppend(text, "};\n");
}

static bool GainsByConstants(const Kernels *kernels, const Step *step) {
  if (step->kernel == kernels->sweep) return step->product.depth <= MAX_LINE;
  return step->kernel && step->kernel != kernels->pick && step->kernel != kernels->place;
}

static void AddStep(const Kernels *kernels, const Transform *transform, Step *step, Listing *listing) {
  if (listing->num_steps == MAX_STEPS || !GainsByConstants(kernels, step)) return;
  TextAppend(&listing->source, "KERNEL(%d) {\n", listing->num_steps);
  AppendProduct(&step->product, &listing->source);
  AppendCall(kernels, transform, step, &listing->source);
  TextAppend(&listing->source, "}\n");
  listing->steps[listing->num_steps++] = step;
}

static void Write(Program *program, Listing *listing) {
  TextAppend(&listing->source, "#include <sheaf/gen/steps.h>\n_Static_assert(LANES == %d, \"\");\n", program->lanes);
  for (Port *port = program->inputs; port < program->outputs + program->num_outputs; port++) {
    Transform *transform = &port->transform;
    for (int s = 0; s < transform->num_steps; s++) AddStep(program->kernels, transform, &transform->steps[s], listing);
    AddStep(program->kernels, transform, &transform->in_planes, listing);
  }
  TextAppend(&listing->source, "ENTRY = {");
  for (int s = 0; s < listing->num_steps; s++) TextAppend(&listing->source, "Kernel%d, ", s);
  TextAppend(&listing->source, "};");
}

// SHEAF_CPU_ISA may have kept the engine to less than the processor has.
static const char *Options(const Program *program) {
#ifdef __x86_64__
  const size_t bytes = program->lanes * sizeof(CeedScalar);
  return bytes == 64 ? "-O2" : bytes == 32 ? "-O2 -mno-avx512f" : "-O2 -mno-avx";
#else
  (void)program;
  return "-O2";
#endif
}

void SpecialiseSteps(Program *program, const JitSettings *jit) {
  if (program->plan->goal != GOAL_APPLY || program->plan->function.trace) return;
  const double start = Seconds();
  Listing listing = {0};
  Write(program, &listing);
  HostCompiler compiler = HostCxx(jit, Options(program));
  compiler.language = "c -std=gnu11 -w";
  compiler.memo = &program->engine->memo;
  Bytes code = {0};
  ProductKernel *const *kernels;
  if (listing.num_steps && !listing.source.status &&
      !HostCompile(&compiler, &(Outline){.opening = listing.source.data}, jit, "kernels", &code) &&
      !HostLoad(code, jit, &program->step_library, &kernels))
    for (int s = 0; s < listing.num_steps; s++) listing.steps[s]->kernel = kernels[s];
  FREE_ALL(code.data, listing.source.data);
  program->engine->engine.compile_seconds += Seconds() - start;
}
