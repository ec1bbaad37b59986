// NVRTC's interface over the host's C++ compiler. The "cubin" is a shared library for the emulated driver.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;
using std::string;
enum { COMPILATION_ERROR = 6 };

struct Program {
  string source, log, code;
  std::map<string, string> headers;
};

string Read(const fs::path &path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

void Write(const fs::path &path, const string &text) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
}

bool RunHostCompiler(std::vector<string> arguments, const fs::path &log) {
  arguments.insert(arguments.begin(), {HOST_COMPILER, "-std=c++17", "-w", "-pipe"});
  std::vector<char *> pointers(arguments.size() + 1);
  for (size_t a = 0; a < arguments.size(); a++) pointers[a] = arguments[a].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
  pid_t child;
  int status = posix_spawn(&child, HOST_COMPILER, &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return !status && waitpid(child, &status, 0) == child && !status;
}

// The place just after the bracket that closes the one at `open`.
size_t AfterMatch(const string &text, size_t open, char closer) {
  int depth = 0;
  for (size_t at = open; at < text.size(); at++) {
    depth += (text[at] == text[open]) - (text[at] == closer);
    if (!depth) return at + 1;
  }
  return text.size();
}

// The start of the identifier that ends at `end`, or before the blanks there.
size_t IdentifierBefore(const string &text, size_t end) {
  while (isspace(text[end - 1])) end--;
  while (isalnum(text[end - 1]) || text[end - 1] == '_') end--;
  return end;
}

// Static shared memory becomes the module's thread-local block, which the driver can find and poison.
void RewriteShared(string &text) {
  const string word = "__shared__";
  for (size_t at; (at = text.find(word)) != string::npos;) {
    const size_t before = IdentifierBefore(text, at), bracket = text.find('[', at);
    if (text.compare(before, strlen("extern"), "extern") != 0) {
      text.replace(at, word.size(), "thread_local");
      continue;
    }
    const size_t type = at + word.size(), start = IdentifierBefore(text, bracket);
    const string name = text.substr(start, bracket - start);
    text.replace(before, text.find(']', bracket) + 1 - before,
                 text.substr(type, start - type) + " static *const " + name + " = (decltype(" + name +
                     "))(emulated_machine.shared + EMULATED_GUARD_BYTES)");
  }
}

// Follows each kernel with its KernelEntry.
void RewriteKernels(string &text) {
  const string word = "__global__", bounds_word = "__launch_bounds__";
  for (size_t at; (at = text.find(word)) != string::npos;) {
    text.erase(at, word.size());
    string bounds;
    size_t open = text.find('(', at), start = IdentifierBefore(text, open);
    if (!text.compare(start, bounds_word.size(), bounds_word)) {
      const size_t end = AfterMatch(text, open, ')');
      bounds = ", " + text.substr(open + 1, end - open - 2);
      text.erase(start, end - start);
      open = text.find('(', at), start = IdentifierBefore(text, open);
    }
    const string name = text.substr(start, text.find_first_of(" \n(", start) - start);
    std::ostringstream entry;
    entry << " extern \"C\" __attribute__((visibility(\"default\"))) const KernelEntry " << name
          << "_entry = emulated::Entry<" << name << ">(" << name << bounds << ");";
    text.insert(AfterMatch(text, text.find('{', open), '}'), entry.str());
  }
}

bool Compile(Program &program, const std::vector<string> &options, const fs::path &folder) {
  const fs::path include = folder / "include", source = folder / "kernel.cpp", expanded = folder / "kernel.ii";
  const fs::path code = folder / "kernel.so", log = folder / "log";
  Write(source, program.source);
  for (const auto &[name, text] : program.headers) Write(include / name, text);
  std::vector<string> arguments = {"-E",    "-nostdinc", "-include", LANGUAGE_HEADER, "-I",
                                   include, source,      "-o",       expanded};
  arguments.push_back("-D__CUDACC_VER_MAJOR__=" + std::to_string(RELEASE));
  for (const string &option : options)
    if (option.rfind("-I", 0) == 0) arguments.push_back(option);

  bool is_compiled = RunHostCompiler(arguments, log);
  if (is_compiled) {
    string text = Read(expanded);
    RewriteShared(text);
    RewriteKernels(text);
    Write(expanded, text);
    is_compiled =
        RunHostCompiler({"-O0", "-g1", "-fPIC", "-shared", "-nostdlib", "-fvisibility=hidden", "-fno-exceptions",
                         "-fno-threadsafe-statics", "-fsanitize=bounds,alignment", "-fno-sanitize-recover=all",
                         "-Wl,--no-undefined", expanded, "-lm", "-lc", "-o", code},
                        log);
  }
  program.log = Read(log);
  program.code = Read(code);
  return is_compiled;
}

}  // namespace

extern "C" {

int nvrtcVersion(int *major, int *minor) { return *major = RELEASE, *minor = 0, 0; }
const char *nvrtcGetErrorString(int error) { return error ? "NVRTC_ERROR_COMPILATION" : "NVRTC_SUCCESS"; }
int nvrtcGetNumSupportedArchs(int *count) { return *count = 3, 0; }
int nvrtcGetSupportedArchs(int *list) { return list[0] = RELEASE < 13 ? 70 : 75, list[1] = 80, list[2] = 90, 0; }

int nvrtcCreateProgram(Program **program, const char *source, const char *, int num_headers, const char *const *headers,
                       const char *const *names) {
  *program = new Program;
  (*program)->source = source;
  for (int h = 0; h < num_headers; h++) (*program)->headers[names[h]] = headers[h];
  return 0;
}

int nvrtcDestroyProgram(Program **program) {
  delete *program;
  *program = nullptr;
  return 0;
}

int nvrtcCompileProgram(Program *program, int num_options, const char *const *options) {
  string folder = fs::temp_directory_path() / "sheaf-emulator-XXXXXX";
  if (!mkdtemp(folder.data())) return COMPILATION_ERROR;
  const bool is_compiled = Compile(*program, {options, options + num_options}, folder);
  fs::remove_all(folder);
  return is_compiled ? 0 : COMPILATION_ERROR;
}

int nvrtcGetProgramLogSize(Program *program, size_t *size) { return *size = program->log.size() + 1, 0; }
int nvrtcGetProgramLog(Program *program, char *log) {
  return memcpy(log, program->log.c_str(), program->log.size() + 1), 0;
}
int nvrtcGetCUBINSize(Program *program, size_t *size) { return *size = program->code.size(), 0; }
int nvrtcGetCUBIN(Program *program, char *code) {
  return std::copy(program->code.begin(), program->code.end(), code), 0;
}
int nvrtcGetPTXSize(Program *program, size_t *size) { return nvrtcGetCUBINSize(program, size); }
int nvrtcGetPTX(Program *program, char *code) { return nvrtcGetCUBIN(program, code); }
}
