// The boundary between the interface and the hardware. An engine knows plans and storage, and no ceed.h object.
#pragma once

#include "plan/plan.h"
#include "plan/vector_task.h"

typedef struct {
  Storage *storage;
  // If set, the whole vector becomes the sum of this run's contributions, and need hold no data before.
  // Otherwise they are added to it. Element matrices are always overwritten.
  bool is_overwritten;
} Output;

// What changes between runs of a plan, at no cost. Each vector is long enough, and has data if it needs any. Outputs
// are distinct; one that is added to may also be an input, through one strided restriction with no basis.
typedef struct {
  Storage *const *inputs;
  const Output *outputs;
  void *context;  // on the engine's side, or NULL
  size_t context_bytes;
  bool is_context_writable;
} Arguments;

// How code is compiled at run time. The Ceed may change it between calls, so an engine keeps no pointer out of it.
typedef struct {
  int num_roots, num_defines;
  const char *const *roots, *const *defines;  // where source finds its headers, and the macros in force
  const char *cache_folder;                   // may not exist yet; NULL keeps nothing on disk
  const char *cpu_compiler, *cpu_options;     // NULL unless the user chose them
  bool is_failure_an_error;                   // even where slower code could run in place of what did not compile
  bool prints_source;
} JitSettings;

typedef enum {
  DETAIL_SCHEDULE,  // one line with no newline: the engine, its schedule, and why anything is unfused or unthreaded
  DETAIL_SOURCE     // whole lines: the source generated for each kernel; nothing from an engine that generates none
} Detail;

typedef struct {
  void (*destroy)(Engine *engine);
  // A program is whatever the engine needs to run a plan, which has at least one element and outlives it.
  // `run` cannot fail for want of memory once its storage is reserved, so a sum of runs is never left half done.
  // `release` also takes what a failed `prepare` left in *program, if that is not NULL.
  int (*prepare)(Engine *engine, const Plan *plan, const JitSettings *jit, void **program);
  int (*run)(Engine *engine, void *program, const Arguments *arguments);
  void (*release)(Engine *engine, void *program);
  int (*compute)(Engine *engine, const VectorTask *task);

  // Optional. Starts to compile for a plan that will be prepared, side by side with others; a NULL plan waits for all.
  void (*foresee)(Engine *engine, const Plan *plan);
  // Optional. Appends text for people about a program as it ran last, or as it would if it has not run.
  void (*describe)(Engine *engine, const void *program, Detail detail, Text *text);

  // For engines that compile functions. Before a run that could go by a compressed plan instead: gives NULL, or why the
  // program must run as it is.
  const char *(*why_uncompressed)(Engine *engine, void *program, const Arguments *arguments);

  // Engines with a device side only.
  int (*allocate)(Engine *engine, size_t bytes, void **data);
  void (*deallocate)(Engine *engine, void *data);
  // Returns once host memory is no longer in use.
  int (*copy)(Engine *engine, CeedMemType to_side, void *to, CeedMemType from_side, const void *from, size_t bytes);
  int (*set_stream)(Engine *engine, void *stream);
  // Returns once all that was queued has run.
  int (*wait)(Engine *engine);
  // The same for the work of every stream, the application's included.
  int (*wait_for_device)(Engine *engine);
} EngineMethods;

// The first member of each engine's own state. One engine serves one Ceed.
struct Engine {
  const EngineMethods *methods;
  const Repertoire *repertoire;  // NULL for one that uses no stages
  const JitSettings *jit;        // its Ceed's, from the moment that its creation returns
  CeedMemType side;              // where it computes
  double compile_seconds;        // spent so far in preparing programs and compiling kernels
  int device_id;                 // if it has a device side
};

// What a resource name and its options ask of an engine.
typedef struct {
  bool is_deterministic;
  bool is_compiling;        // cpu: compile functions from their source at run time
  bool is_compression_off;  // cpu and GPU: run every operator as it was handed over
  bool checks_outputs;      // reference: report outputs that a function leaves unwritten
  int device_id;            // GPU: -1 for the current device
  int num_threads;          // cpu: 0 if not given
  bool is_context_shared;   // cpu: functions only read their contexts, whatever they declare
} EngineOptions;

int ReferenceEngineCreate(const EngineOptions *options, Engine **engine);
int CpuEngineCreate(const EngineOptions *options, Engine **engine);
int CudaEngineCreate(const EngineOptions *options, Engine **engine);
int HipEngineCreate(const EngineOptions *options, Engine **engine);
// These succeed if the vendor's driver, compiler and a device are all present, and otherwise say what is missing.
int CudaEngineCheck(void);
int HipEngineCheck(void);

// These append indented lines, for people, about the hardware that such an engine would use, or fail with the reason
// why none can be created.
int CpuEngineSurvey(Text *text);
int CudaEngineSurvey(Text *text);
int HipEngineSurvey(Text *text);
