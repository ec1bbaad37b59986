// The unit's files are written to a temporary folder, where the compiler leaves a library or its messages. Either is
// kept in the cache, so that a second run starts no process.
#define _XOPEN_SOURCE 700  // nftw
#include "jit/host.h"

#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __x86_64__
#include <cpuid.h>
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

#include "base/memory.h"
#include "jit/cache.h"
#include "jit/command.h"

// Starts a cache entry that holds messages in place of a library.
#define REFUSAL "refused\n"

#ifdef __x86_64__
#define NATIVE "-march=native -mprefer-vector-width=512"
#define CLANG_VECTOR_MATH "-fveclib=libmvec"
#elif defined(__aarch64__) || defined(__powerpc64__)
#define NATIVE "-mcpu=native"
#define CLANG_VECTOR_MATH ""
#else
#define NATIVE ""
#define CLANG_VECTOR_MATH ""
#endif
static const char usual_options[] =
    "-O3 " NATIVE " -ffp-contract=fast -fno-math-errno -fPIC -fvisibility=hidden -pipe -shared";

// GCC cannot gather from an address into which that pass has folded a member's offset, as in a look-up by material.
// Without the pass it cannot count a loop that has a pragma, so it must check for overlap itself.
static const char gather_options[] =
    "-fno-tree-forwprop -DCeedPragmaSIMD= --param=vect-max-version-for-alias-checks=200";

// The GNU C library declares its vector functions only under this macro, which by itself relaxes no arithmetic.
const char host_math[] =
    "#ifndef __FAST_MATH__\n#define __FAST_MATH__ 1\n#endif\n#include <math.h>\n#undef __FAST_MATH__\n"
    "#ifdef __cplusplus\n#define restrict __restrict__\n"
    "#define SHEAF_EXPORT extern \"C\" __attribute__((visibility(\"default\")))\n"
    "#else\n#define SHEAF_EXPORT __attribute__((visibility(\"default\")))\n#endif\n";

HostCompiler HostCxx(const JitSettings *jit, const char *options) {
  return (HostCompiler){.command = jit->cpu_compiler ? jit->cpu_compiler : "c++",
                        .variable = "CEED_CPU_JIT_CXX",
                        .language = "c++ -std=gnu++17 -w",
                        .options = options,
                        .user_options = jit->cpu_options};
}

typedef struct {
  const HostCompiler *compiler;
  Unit unit;
  Text command;
  char folder[PATH_MAX];
  Text path;  // the last that InFolder gave
} Build;

static void HashProcessor(Hash *hash) {
#ifdef __x86_64__
  static const unsigned leaves[][2] = {{1, 0}, {7, 0}, {7, 1}, {13, 0}, {13, 1}, {0x80000001, 0}};
  for (size_t l = 0; l < sizeof leaves / sizeof *leaves; l++) {
    unsigned words[4] = {0};
    __get_cpuid_count(leaves[l][0], leaves[l][1], &words[0], &words[1], &words[2], &words[3]);
    if (leaves[l][0] != 7) words[1] = 0;  // numbers the core, or gives a size
    HashBytes(hash, words, sizeof words);
  }
#elif defined(__linux__)
  const unsigned long features[] = {getauxval(AT_HWCAP), getauxval(AT_HWCAP2)};
  HashBytes(hash, features, sizeof features);
#endif
}

// The compiler is known by its file, and by that of any launcher before it, since to ask would start a process.
static Digest Key(const Build *build) {
  const HostCompiler *compiler = build->compiler;
  const char *const texts[] = {usual_options,
                               compiler->language,
                               compiler->wants_gathers ? gather_options : "",
                               compiler->user_options,
                               compiler->options,
                               getenv("CPATH"),
                               getenv("C_INCLUDE_PATH"),
                               getenv("CPLUS_INCLUDE_PATH")};
  Hash hash = HashStart();
  HashBytes(&hash, &build->unit.digest, sizeof build->unit.digest);
  HashProcessor(&hash);
  for (size_t t = 0; t < sizeof texts / sizeof *texts; t++) HashString(&hash, texts[t] ? texts[t] : "");
  for (size_t at = 0; at < build->command.length; at += strlen(build->command.data + at) + 1) {
    char path[PATH_MAX];
    struct stat about = {0};
    if (FindProgram(build->command.data + at, path)) stat(path, &about);
    HashString(&hash, build->command.data + at);
    HashBytes(&hash, &about.st_size, sizeof about.st_size);
    HashBytes(&hash, &about.st_mtime, sizeof about.st_mtime);
  }
  return HashFinish(hash);
}

static const char *TemporaryFolder(void) {
  const char *folder = getenv("TMPDIR");
  return folder && *folder && !access(folder, W_OK) ? folder : "/tmp";
}

// An empty path, which nothing opens, if memory is short.
static char *InFolder(Build *build, const char *name) {
  build->path.length = 0;
  TextAppend(&build->path, "%s/%s", build->folder, name);
  return build->path.status ? build->folder + strlen(build->folder) : build->path.data;
}

// Closes the descriptor, which may be -1.
static int WriteAndClose(int file, const char *path, const char *data, size_t size) {
  const bool is_written = file >= 0 && write(file, data, size) == (ssize_t)size;
  if (file >= 0 && !close(file) && is_written) return 0;
  return FAIL(CEED_ERROR_UNSUPPORTED, "Cannot write '%s': %s. TMPDIR names another folder", path, strerror(errno));
}

static int WriteText(Build *build, Header header) {
  char *path = InFolder(build, header.name);
  TRY(build->path.status);
  for (char *slash = strchr(path + strlen(build->folder) + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
  return WriteAndClose(open(path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRWXU), path, header.text, strlen(header.text));
}

// Leaves `contents->data` NULL if there is no such file.
static int ReadResult(Build *build, const char *name, Bytes *contents) {
  *contents = (Bytes){0};
  const int file = open(InFolder(build, name), O_RDONLY | O_CLOEXEC);
  if (file < 0) return build->path.status;
  const int status = ReadWholeFile(file, contents);
  close(file);
  return status;
}

static int Run(Build *build, Bytes *log, bool *has_succeeded) {
  const char *path = InFolder(build, "log");
  TRY(build->path.status);
  TRY(CommandRun(&build->command, path, has_succeeded));
  return ReadResult(build, "log", log);
}

static int AppendOptions(Build *build) {
  const HostCompiler *compiler = build->compiler;
  Text *command = &build->command;
  const size_t length = command->length;
  Bytes version;
  bool has_succeeded;
  CommandAppendWords(command, "--version");
  TRY(Run(build, &version, &has_succeeded));
  const bool is_clang = version.data && strstr(version.data, "clang");
  free(version.data);
  command->length = length;

  TextAppend(command, "-I%s%c-MMD%c-MTall%c-MF%s/read%c", build->folder, 0, 0, 0, build->folder, 0);
  const Text *folders = &build->unit.folders;
  for (size_t at = 0; at < folders->length; at += strlen(folders->data + at) + 1)
    TextAppend(command, "-I%s/%c", folders->data + at, 0);
  CommandAppendWords(command, "-x");
  CommandAppendWords(command, compiler->language);
  TextAppend(command, "%s/unit%c-o%c%s/library%c", build->folder, 0, 0, build->folder, 0);
  CommandAppendWords(command, usual_options);
#ifdef __x86_64__
  // Under Valgrind, the compiler sees more of the processor than this process may use.
  if (!__builtin_cpu_supports("avx512f")) CommandAppendWords(command, "-mno-avx512f");
#endif
  CommandAppendWords(command, is_clang                  ? CLANG_VECTOR_MATH
                              : compiler->wants_gathers ? "-fopt-info-vec-missed-internals"
                                                        : "");
  CommandAppendWords(command, compiler->user_options);
  CommandAppendWords(command, compiler->options);
  CommandAppendWords(command, "-x none -lm");
  return command->status;
}

// Whether the compiler lists nothing but the unit's own files, its system headers aside. Options and variables can lead
// it to others, which the key does not cover.
static bool ReadsOwnFilesOnly(const Build *build, const char *list) {
  const char *own = strrchr(build->folder, '/');
  int num_others = 0;
  for (const char *c = list; *c; c++) {
    num_others += *c == ' ' && c > list && c[-1] != '\\' && c[1] != ' ' && c[1] != '\\';  // a name follows
    num_others -= !strncmp(c, own, strlen(own));
  }
  return !num_others;
}

// As opposed to a missing header, a full disk or a crash, which may be gone next time.
static bool BlamesSource(const char *log) {
  for (const char *at = log; (at = strstr(at, ": error: ")); at++)
    if (at > log && isdigit(at[-1])) return true;
  return strstr(log, "undefined reference");
}

static int CompileInFolder(Build *build, const CacheSlot *slot, Bytes *entry) {
  TRY(WriteText(build, (Header){"unit", build->unit.text.data}));
  for (int h = 0; h < UnitNumHeaders(&build->unit); h++)
    if (*UnitHeader(&build->unit, h).text) TRY(WriteText(build, UnitHeader(&build->unit, h)));
  TRY(AppendOptions(build));
  Bytes log, list = {0};
  bool has_succeeded;
  TRY(Run(build, &log, &has_succeeded));
  if (has_succeeded && log.data && strstr(log.data, "not suitable for gather load")) {
    free(log.data);
    CommandAppendWords(&build->command, gather_options);
    TRY(Run(build, &log, &has_succeeded));
  }
  int status = has_succeeded ? ReadResult(build, "library", entry) : 0;
  const bool is_lasting = entry->data || (log.data && BlamesSource(log.data));
  if (!status && !entry->data) {
    Text refusal = {0};
    TextAppend(&refusal, REFUSAL "%s", log.data ? log.data : "");
    *entry = (Bytes){refusal.data, refusal.length};
    status = refusal.status;
  }
  if (!status) status = ReadResult(build, "read", &list);
  if (is_lasting && list.data && ReadsOwnFilesOnly(build, list.data)) CacheStore(slot, *entry);
  free(list.data);
  free(log.data);
  return status;
}

static int Remove(const char *path, const struct stat *about, int kind, struct FTW *place) {
  (void)about, (void)kind, (void)place;
  remove(path);
  return 0;
}

static int Compile(Build *build, const CacheSlot *slot, Bytes *entry) {
  snprintf(build->folder, sizeof build->folder, "%s/sheaf-XXXXXX", TemporaryFolder());
  if (!mkdtemp(build->folder))
    return FAIL(CEED_ERROR_UNSUPPORTED, "Cannot make a folder in '%s': %s", TemporaryFolder(), strerror(errno));
  const int status = CompileInFolder(build, slot, entry);
  nftw(build->folder, Remove, 4, FTW_DEPTH | FTW_PHYS);
  return status;
}

struct MemoEntry {
  Digest key;
  Bytes bytes;
};

static int CopyBytes(Bytes from, Bytes *to) {
  TRY(NEW(from.size + 1, &to->data));
  memcpy(to->data, from.data, to->size = from.size);
  return 0;
}

static int Remember(Memo *memo, Digest key, Bytes bytes) {
  TRY(RESIZE(memo->count + 1, &memo->entries));
  memo->entries[memo->count].key = key;
  TRY(CopyBytes(bytes, &memo->entries[memo->count].bytes));
  memo->count++;
  return 0;
}

void MemoClear(Memo *memo) {
  for (int e = 0; e < memo->count; e++) free(memo->entries[e].bytes.data);
  free(memo->entries);
}

static int Obtain(Build *build, const JitSettings *jit, Bytes *entry) {
  const HostCompiler *compiler = build->compiler;
  char path[PATH_MAX];
  if (FindProgram(compiler->command, path))  // its name may have blanks
    TextAppend(&build->command, "%s%c", compiler->command, 0);
  else
    CommandAppendWords(&build->command, compiler->command);
  TRY(build->command.status);
  if (!build->command.length || !FindProgram(build->command.data, path))
    return FAIL(CEED_ERROR_UNSUPPORTED, "Cannot find the compiler '%s'. Set %s to name one", compiler->command,
                compiler->variable);
  const Digest key = Key(build);
  Memo *memo = compiler->memo;
  for (int e = 0; memo && e < memo->count; e++)
    if (!memcmp(&memo->entries[e].key, &key, sizeof key)) return CopyBytes(memo->entries[e].bytes, entry);
  CacheSlot slot;
  int status = CacheOpen(build->unit.is_self_contained ? jit->cache_folder : NULL, key, &slot, entry);
  if (jit->prints_source)
    printf("---- source for %s, %s ----\n%s", compiler->command, entry->data ? "found on disk" : "compiled",
           build->unit.text.data);
  if (!status && !entry->data) status = Compile(build, &slot, entry);
  CacheClose(&slot);
  return status || !memo ? status : Remember(memo, key, *entry);
}

int HostCompile(const HostCompiler *compiler, const Outline *outline, const JitSettings *jit, const char *subject,
                Bytes *code) {
  Build build = {.compiler = compiler};
  *code = (Bytes){0};
  int status = UnitBuild(outline, jit, &build.unit);
  if (!status) status = Obtain(&build, jit, code);
  if (!status && !strncmp(code->data, REFUSAL, strlen(REFUSAL)))
    status =
        FAIL(CEED_ERROR_BACKEND, "%s cannot compile %s:\n%s", compiler->command, subject, code->data + strlen(REFUSAL));
  if (status) free(code->data), *code = (Bytes){0};
  UnitClear(&build.unit);
  free(build.command.data);
  free(build.path.data);
  return status;
}

void AppendGist(const char *message, Text *text) {
  const char *rest = message + strcspn(message, "\n");
  const char *complaint = strstr(rest, "undefined reference"), *error = strstr(rest, "error");
  TextAppend(text, "%.*s", (int)(rest - message), message);
  if (!complaint && !error) return;
  if (!complaint)
    for (complaint = error; complaint[-1] != '\n';) complaint--;
  TextAppend(text, " %.*s", (int)strcspn(complaint, "\n"), complaint);
}

// The loader knows a library by its path, so no two may share one, even after the first file is gone.
static int LoadFrom(const char *folder, Bytes code, void **library) {
  static unsigned count;
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/sheaf-%u-XXXXXX", folder, __atomic_add_fetch(&count, 1, __ATOMIC_RELAXED));
  const int file = mkstemp(path), status = WriteAndClose(file, path, code.data, code.size);
  *library = status ? NULL : dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (file >= 0) unlink(path);
  TRY(status);
  return *library ? 0 : FAIL(CEED_ERROR_BACKEND, "The compiled QFunction cannot be loaded: %s", dlerror());
}

// A private copy is loaded, since a cache entry may be removed at any time. Some disks forbid running what they hold.
int HostLoad(Bytes code, const JitSettings *jit, void **library, void *entry) {
  int status = LoadFrom(TemporaryFolder(), code, library);
  if (status && jit->cache_folder && !access(jit->cache_folder, W_OK))
    status = LoadFrom(jit->cache_folder, code, library);
  TRY(status);
  const void *address = dlsym(*library, "sheaf_entry");
  if (address) return memcpy(entry, &address, sizeof address), 0;
  dlclose(*library);
  *library = NULL;
  return FAIL(CEED_ERROR_BACKEND, "The compiled QFunction lacks its entry point");
}
