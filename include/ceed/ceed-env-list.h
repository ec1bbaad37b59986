/// @file
/// The table of settings: name, default, and environment variables, of which the first that exists wins.
///
/// Define CEED_ENV_FLAG and CEED_ENV_STRING before each inclusion. The settings that only the environment can change
/// go to CEED_ENV_ONLY_FLAG and CEED_ENV_ONLY_STRING, if those are defined. All four are undefined afterwards.
#if defined(CEED_ENV_FLAG) && defined(CEED_ENV_STRING)
#ifndef CEED_ENV_ONLY_FLAG
#define CEED_ENV_ONLY_FLAG CEED_ENV_FLAG
#endif
#ifndef CEED_ENV_ONLY_STRING
#define CEED_ENV_ONLY_STRING CEED_ENV_STRING
#endif

/// Whether the CeedDebug() macros print.
CEED_ENV_ONLY_FLAG(EnableDebug, false, "CEED_DEBUG", "DEBUG", "DBG")
/// The first handler of each Ceed: "abort", "exit", "store" or "return".
CEED_ENV_ONLY_STRING(ErrorHandler, "abort", "CEED_ERROR_HANDLER")
/// Compiled code is kept in the folder "sheaf" under this one. `~` and `$NAME` are expanded.
CEED_ENV_STRING(CacheBaseDir, "$HOME/.cache", "CEED_CACHE_BASE_DIR", "XDG_CACHE_HOME")
/// The C++ compiler of /cpu/self/gen, and options that follow Sheaf's own.
CEED_ENV_STRING(CpuJitCxx, "c++", "CEED_CPU_JIT_CXX")
CEED_ENV_STRING(CpuJitOpt, "", "CEED_CPU_JIT_OPT")
/// Whether a failed compilation is an error even where slower code could run in its place.
CEED_ENV_FLAG(JitErrorOnFailure, false, "CEED_JIT_ERROR_ON_FAILURE")
/// What CeedBasisSetUseEvenOdd() starts as, for the bases created from now on.
CEED_ENV_FLAG(ContractUseEvenOdd, true, "CEED_CONTRACT_USE_EVEN_ODD", "CEED_BASIS_USE_EVEN_ODD")

/// These are only stored.
CEED_ENV_ONLY_FLAG(HipHsaXnack, false, "HSA_XNACK")
CEED_ENV_FLAG(CudaEnableGraph, true, "CEED_CUDA_ENABLE_GRAPH", "CEED_ENABLE_CUDA_GRAPH")
CEED_ENV_FLAG(CudaUseClang, false, "CEED_CUDA_USE_CLANG", "CEED_USE_CLANG_CUDA")
CEED_ENV_STRING(CudaClangCxx, NULL, "CEED_CUDA_CLANG_CXX", "CEED_CLANG_CUDA_CXX")
CEED_ENV_STRING(CudaRustupToolchain, "nightly", "CEED_CUDA_RUSTUP_TOOLCHAIN", "RUSTUP_TOOLCHAIN")

#undef CEED_ENV_FLAG
#undef CEED_ENV_STRING
#undef CEED_ENV_ONLY_FLAG
#undef CEED_ENV_ONLY_STRING
#endif
