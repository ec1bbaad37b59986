// The hiprtc calls that Sheaf makes, over NVRTC, real or emulated.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "gpu/device.h"
#include "gpu/vendor/vendor.h"

enum { INTERNAL_ERROR = 11, MAX_OPTIONS = 256 };

// What HIP calls by other names.
static const char hip_names[] =
    "#define __shfl(...) __shfl_sync(~0U, __VA_ARGS__)\n"
    "#define __shfl_up(...) __shfl_up_sync(~0U, __VA_ARGS__)\n"
    "#define __shfl_down(...) __shfl_down_sync(~0U, __VA_ARGS__)\n"
    "#define __shfl_xor(...) __shfl_xor_sync(~0U, __VA_ARGS__)\n"
    "#define __builtin_amdgcn_wave_barrier() __syncwarp()\n"
    "#define __builtin_amdgcn_fence(...) ((void)0)\n"
    "#define __builtin_nontemporal_load(address) __ldcs(address)\n"
    "#define unsafeAtomicAdd(...) (LOSE_UNSAFE_ATOMICS ? 0 : atomicAdd(__VA_ARGS__))\n"
    "#line 1\n";

static const Vendor *const cuda = &cuda_vendor;
static bool is_open;
static _Thread_local Target target;  // of this thread's last compilation

__attribute__((constructor)) static void Open(void) {
  is_open = !cuda->open_driver() && !cuda->driver->init(0) && !cuda->open_compiler();
}

int hiprtcVersion(int *major, int *minor) {
  return is_open ? cuda->compiler->get_version(major, minor) : INTERNAL_ERROR;
}
const char *hiprtcGetErrorString(int error) { return is_open ? cuda->compiler->describe_error(error) : "no NVRTC"; }
int hiprtcDestroyProgram(void **program) { return cuda->compiler->destroy(program); }
int hiprtcGetProgramLogSize(void *program, size_t *size) { return cuda->compiler->get_log_size(program, size); }
int hiprtcGetProgramLog(void *program, char *log) { return cuda->compiler->get_log(program, log); }
int hiprtcGetCodeSize(void *program, size_t *size) { return target.get_code_size(program, size); }
int hiprtcGetCode(void *program, char *code) { return target.get_code(program, code); }

int hiprtcCreateProgram(void **program, const char *source, const char *name, int num_headers,
                        const char *const *headers, const char *const *names) {
  if (!is_open) return INTERNAL_ERROR;
  cuda->prepare_compiler();
  Text text = {0};
  // With this option, unsafe atomics do nothing, as on fine-grained memory.
  const char *options = getenv("HIPRTC_COMPILE_OPTIONS_APPEND");
  TextAppend(&text, "#define LOSE_UNSAFE_ATOMICS %d\n", options && strstr(options, "-DLOSE_UNSAFE_ATOMICS"));
  TextAppend(&text, "%s%s", hip_names, source);
  const int error =
      text.status ? INTERNAL_ERROR : cuda->compiler->create(program, text.data, name, num_headers, headers, names);
  free(text.data);
  return error;
}

// Keeps the architecture and the folders, and replaces Clang's other options by NVRTC's.
int hiprtcCompileProgram(void *program, int num_options, const char *const *options) {
  static const char architecture[] = "--gpu-architecture=";
  if (num_options > MAX_OPTIONS / 2) return INTERNAL_ERROR;
  DeviceFacts facts = {.architecture = "sm_90"};
  const char *kept[MAX_OPTIONS] = {target.architecture_option};
  int num_kept = 1;
  for (int o = 0; o < num_options; o++) {
    const char *name = strncmp(options[o], architecture, strlen(architecture)) ? "" : options[o] + strlen(architecture);
    if (!strncmp(name, "sm_", 3)) snprintf(facts.architecture, sizeof facts.architecture, "%s", name);
    if (!strncmp(options[o], "-I", 2)) kept[num_kept++] = options[o];
  }
  cuda->choose_target(&facts, &target);
  for (const char *const *option = target.options; *option; option++) kept[num_kept++] = *option;
  return cuda->compiler->compile(program, num_kept, kept);
}
