// Creates the built-in QFunctions, whose source is in src/gallery/.

// These loops run between the sweeps of the cpu engine, so they too are compiled for each instruction set.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define CEED_QFUNCTION_ATTR __attribute__((target_clones("avx512f", "avx2", "default")))
#define CEED_QFUNCTION_HELPER __attribute__((always_inline)) static inline
#endif

#include "api/qfunction/gallery.h"

#include <string.h>

#include "api/context.h"
#include "gallery/copy.h"
#include "gallery/fdm.h"
#include "gallery/mass.h"
#include "gallery/poisson.h"

static const GalleryEntry gallery[] = {
    {"Mass1DBuild", "sheaf/gallery/mass.h:Mass1DBuild", Mass1DBuild, GALLERY_BUILD, 1, 1, 1},
    {"Mass2DBuild", "sheaf/gallery/mass.h:Mass2DBuild", Mass2DBuild, GALLERY_BUILD, 4, 1, 4},
    {"Mass3DBuild", "sheaf/gallery/mass.h:Mass3DBuild", Mass3DBuild, GALLERY_BUILD, 9, 1, 15},
    {"MassApply", "sheaf/gallery/mass.h:MassApply", MassApply, GALLERY_MASS, 1, 1, 1},
    {"Vector3MassApply", "sheaf/gallery/mass.h:Vector3MassApply", Vector3MassApply, GALLERY_MASS, 3, 1, 3},
    {"Poisson1DBuild", "sheaf/gallery/poisson.h:Poisson1DBuild", Poisson1DBuild, GALLERY_BUILD, 1, 1, 1},
    {"Poisson2DBuild", "sheaf/gallery/poisson.h:Poisson2DBuild", Poisson2DBuild, GALLERY_BUILD, 4, 3, 17},
    {"Poisson3DBuild", "sheaf/gallery/poisson.h:Poisson3DBuild", Poisson3DBuild, GALLERY_BUILD, 9, 6, 69},
    {"Poisson1DApply", "sheaf/gallery/poisson.h:Poisson1DApply", Poisson1DApply, GALLERY_POISSON, 1, 1, 1},
    {"Poisson2DApply", "sheaf/gallery/poisson.h:Poisson2DApply", Poisson2DApply, GALLERY_POISSON, 2, 3, 6},
    {"Poisson3DApply", "sheaf/gallery/poisson.h:Poisson3DApply", Poisson3DApply, GALLERY_POISSON, 3, 6, 15},
    {"Vector3Poisson1DApply", "sheaf/gallery/poisson.h:Vector3Poisson1DApply", Vector3Poisson1DApply, GALLERY_POISSON,
     3, 1, 3},
    {"Vector3Poisson2DApply", "sheaf/gallery/poisson.h:Vector3Poisson2DApply", Vector3Poisson2DApply, GALLERY_POISSON,
     6, 3, 18},
    {"Vector3Poisson3DApply", "sheaf/gallery/poisson.h:Vector3Poisson3DApply", Vector3Poisson3DApply, GALLERY_POISSON,
     9, 6, 45},
    {"Identity", "sheaf/gallery/copy.h:Identity", Identity, GALLERY_IDENTITY, 0, 0, 0},
    {"Identity to scalar", "sheaf/gallery/copy.h:IdentityScalar", IdentityScalar, GALLERY_FIRST_VALUE, 0, 0, 0},
    {"Scale", "sheaf/gallery/copy.h:Scale", Scale, GALLERY_SCALE, 0, 0, -1},
    {"Scale (scalar)", "sheaf/gallery/copy.h:ScaleScalar", ScaleScalar, GALLERY_SCALE_BY_SCALAR, 0, 0, -1},
};

const GalleryEntry fdm_sum = {"FdmSum", "sheaf/gallery/fdm.h:FdmSum", FdmSum, .kind = GALLERY_BUILD};
const GalleryEntry fdm_invert = {"FdmInvert", "sheaf/gallery/fdm.h:FdmInvert", FdmInvert, .kind = GALLERY_BUILD};

static int AddFields(CeedQFunction qfunction, const GalleryEntry *entry) {
  if (entry->kind == GALLERY_BUILD) {
    TRY(CeedQFunctionAddInput(qfunction, "dx", entry->size, CEED_EVAL_GRAD));
    TRY(CeedQFunctionAddInput(qfunction, "weights", 1, CEED_EVAL_WEIGHT));
    return CeedQFunctionAddOutput(qfunction, "qdata", entry->qdata_size, CEED_EVAL_NONE);
  }
  const bool is_mass = entry->kind == GALLERY_MASS;
  const CeedEvalMode mode = is_mass ? CEED_EVAL_INTERP : CEED_EVAL_GRAD;
  TRY(CeedQFunctionAddInput(qfunction, is_mass ? "u" : "du", entry->size, mode));
  TRY(CeedQFunctionAddInput(qfunction, "qdata", entry->qdata_size, CEED_EVAL_NONE));
  return CeedQFunctionAddOutput(qfunction, is_mass ? "v" : "dv", entry->size, mode);
}

static int AddSizeContext(CeedQFunction qfunction) {
  CeedInt size = 1;
  TRY(CeedQFunctionContextCreate(qfunction->object.ceed, &qfunction->context));
  TRY(CeedQFunctionContextSetData(qfunction->context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof size, &size));
  return CeedQFunctionContextRegisterInt32(qfunction->context, "size", 0, 1, "number of values copied at each point");
}

// Hands over a QFunction whose set-up succeeded, and otherwise destroys it.
static int Deliver(int status, CeedQFunction created, CeedQFunction *qfunction) {
  if (status)
    CeedQFunctionDestroy(&created);
  else
    *qfunction = created;
  return status;
}

int CeedQFunctionCreateInteriorByName(Ceed ceed, const char *name, CeedQFunction *qfunction) {
  REQUIRE_ARGUMENTS(ceed, qfunction);
  REQUIRE(name, CEED_ERROR_INCOMPLETE, "The name of the gallery QFunction is NULL");
  const GalleryEntry *entry = gallery, *end = gallery + sizeof gallery / sizeof *gallery;
  while (entry < end && strcmp(entry->name, name) != 0) entry++;
  REQUIRE(entry < end, CEED_ERROR_UNSUPPORTED, "The gallery has no QFunction named \"%s\"", name);

  CeedQFunction created;
  TRY(CeedQFunctionCreateInterior(ceed, 1, entry->call, entry->locator, &created));
  created->gallery = entry;
  created->flops = entry->flops;
  int status = 0;
  if (entry->kind < GALLERY_IDENTITY) status = AddFields(created, entry);
  if (entry->kind == GALLERY_IDENTITY) status = AddSizeContext(created);
  return Deliver(status, created, qfunction);
}

int CeedQFunctionCreateIdentity(Ceed ceed, CeedInt size, CeedEvalMode in_mode, CeedEvalMode out_mode,
                                CeedQFunction *qfunction) {
  REQUIRE_ARGUMENTS(ceed, qfunction);
  CeedQFunction created;
  TRY(CeedQFunctionCreateInteriorByName(ceed, "Identity", &created));
  created->is_identity = true;
  int status = CeedQFunctionAddInput(created, "input", size, in_mode);
  if (!status) status = CeedQFunctionAddOutput(created, "output", size, out_mode);
  if (!status) status = CeedQFunctionContextSetInt32(created->context, created->context->labels[0], &size);
  return Deliver(status, created, qfunction);
}

int CeedQFunctionRegisterAll(void) { return 0; }

static int ReadCount(CeedQFunction qfunction, CeedInt *count) {
  CeedQFunctionContext context = qfunction->context;
  if (!context || context->size < sizeof *count)
    return FAIL(CEED_ERROR_INCOMPLETE, "QFunction \"%s\" needs a context that starts with its size, as a CeedInt",
                qfunction->gallery->name);
  const void *data;
  TRY(GuardedCheck(&context->contents, ACCESS_READ));
  TRY(StorageAccess(&context->contents.storage, CEED_MEM_HOST, ACCESS_READ, &data));
  memcpy(count, data, sizeof *count);
  return 0;
}

int GalleryCheck(CeedQFunction qfunction) {
  const GalleryKind kind = qfunction->gallery->kind;
  if (kind < GALLERY_IDENTITY) return 0;
  const char *name = qfunction->gallery->name;
  const int num_inputs = kind == GALLERY_SCALE || kind == GALLERY_SCALE_BY_SCALAR ? 2 : 1;
  if (qfunction->inputs.count < num_inputs || qfunction->outputs.count < 1)
    return FAIL(CEED_ERROR_INCOMPLETE, "QFunction \"%s\" needs %d input fields and 1 output, but has %d and %d", name,
                num_inputs, qfunction->inputs.count, qfunction->outputs.count);
  if (kind == GALLERY_FIRST_VALUE) return 0;

  CeedInt count;
  TRY(ReadCount(qfunction, &count));
  const CeedQFunctionField fields[] = {qfunction->outputs.fields[0], qfunction->inputs.fields[0],
                                       qfunction->inputs.fields[kind == GALLERY_SCALE ? 1 : 0]};
  for (int f = 0; f < 3; f++)
    if (count > fields[f]->size)
      return FAIL(CEED_ERROR_DIMENSION, "The context of QFunction \"%s\" gives size %d, but field \"%s\" has size %d",
                  name, count, fields[f]->name, fields[f]->size);
  return 0;
}
