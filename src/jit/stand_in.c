#include "jit/stand_in.h"

enum { MOST_UNROLLED_ENTRIES = 256 };  // a larger matrix is read in loops, to bound the time of compilation

void AppendStandInOpening(const Function *function, Text *text) {
  const Trace *fields = OwnFields(function);
  const Probe *probe = function->probe;
  // The gallery bounds its loops by this, which must not be the size of the stand-in's output.
  TextAppend(text, "#undef SHEAF_OUTPUT_SIZE\n#define SHEAF_OUTPUT_SIZE %d\n", fields->sizes[fields->num_inputs]);
  if (probe)
    TextAppend(text, "#define SHEAF_PROBE_LOOP SHEAF_TRACER_%s\n#include <sheaf/tracer/probe.h>\n",
               (CeedSize)probe->num_in * probe->num_out <= MOST_UNROLLED_ENTRIES ? "UNROLL" : "ROLL");
  else
    TextAppend(text, "%s#include <sheaf/tracer/begin.h>\n",
               fields->converts_implicitly ? "#define SHEAF_CONVERTS_IMPLICITLY\n" : "");
}

// The first position of `value` in a list, or -1.
static CeedInt Find(CeedInt value, const CeedInt *list, CeedInt length) {
  for (CeedInt i = 0; i < length; i++)
    if (list[i] == value) return i;
  return -1;
}

static void AppendProbeTables(const Probe *probe, Text *text) {
  const CeedInt num_entries = probe->num_in * probe->num_out;
  TextAppend(text, "static constexpr int sheaf_mates[] = {");
  for (CeedInt i = 0; i < probe->num_in; i++) TextAppend(text, "%d, ", probe->mates[i]);
  TextAppend(text, "0};\nstatic constexpr int sheaf_input_mates[] = {");
  for (CeedInt o = 0; o < probe->num_out; o++) TextAppend(text, "%d, ", Find(o, probe->mates, probe->num_in));
  TextAppend(text, "0};\nstatic constexpr int sheaf_constant_of[] = {");
  for (CeedInt e = 0; e < num_entries; e++) TextAppend(text, "%d, ", probe->num_constants ? probe->constant_of[e] : -1);
  TextAppend(text, "0};\nstatic constexpr int sheaf_first_entries[] = {");
  for (CeedInt c = 0; c < probe->num_constants; c++) TextAppend(text, "%d, ", Find(c, probe->constant_of, num_entries));
  TextAppend(text, "0};\n");
}

static void AppendProbeMembers(const Probe *probe, Text *text) {
  int num_passive = 0;
  for (int f = 0; f < probe->fields.num_inputs; f++) num_passive += !probe->fields.is_active[f];
  TextAppend(
      text,
      "  enum { NUM_PASSIVE = %d, NUM_IN = %d, NUM_OUT = %d, NUM_CONSTANTS = %d, GRADES = %d, ASKS_SYMMETRY = %d,\n"
      "         GRADE_BASE = %d };\n"
      "  static constexpr double TOLERANCE = %.0fe-24;\n"
      "  SHEAF_TRACED static int Mate(int i) { return sheaf_mates[i]; }\n"
      "  SHEAF_TRACED static int InputMate(int o) { return sheaf_input_mates[o]; }\n"
      "  SHEAF_TRACED static int ConstantOf(int entry) { return sheaf_constant_of[entry]; }\n"
      "  SHEAF_TRACED static int FirstEntry(int constant) { return sheaf_first_entries[constant]; }\n",
      num_passive, probe->num_in, probe->num_out, probe->num_constants, probe->grades, probe->asks_symmetry, GRADE_BASE,
      CONSTANT_TOLERANCE * 1e24);  // with no decimal point, which a locale may change
}

void AppendStandInClosing(const Function *function, Text *text) {
  const Trace *fields = OwnFields(function);
  const Probe *probe = function->probe;
  if (probe)
    AppendProbeTables(probe, text);
  else
    TextAppend(text, "#include <sheaf/tracer/end.h>\n");
  TextAppend(text,
             "struct SheafShape {\n"
             "  template <class... A> SHEAF_TRACED static int Call(A... sheaf_a) { return ::%s(sheaf_a...); }\n",
             function->name);
  if (probe) AppendProbeMembers(probe, text);
  TextAppend(text,
             "};\nSHEAF_TRACED int SheafStandIn(void *context, CeedInt count, const CeedScalar *const *in, "
             "CeedScalar *const *out) {\n  return sheaf_tracer::%s<SheafShape",
             probe ? "Probe" : "Prove");
  for (int f = 0; f < fields->num_inputs + fields->num_outputs; f++) {
    const char *role = f >= fields->num_inputs ? "OUTPUT" : fields->is_active[f] ? "ACTIVE" : "PASSIVE";
    TextAppend(text, ",\n    sheaf_tracer::%sField<sheaf_tracer::%s, %d>", probe ? "Probed" : "Traced", role,
               fields->sizes[f]);
  }
  TextAppend(text, ">(context, count, in, out);\n}\n#undef %s\n#define %s SheafStandIn\n", function->name,
             function->name);
}
