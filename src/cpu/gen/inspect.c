// Looks in a compiled library for state. Its variables would be other ones than the application's, and a function that
// draws on the process's state would answer differently for having been sampled.
#include <string.h>

#include "base/status.h"
#include "cpu/gen/function.h"

#ifdef __ELF__
#include <link.h>

static bool StartsWith(const char *text, const char *start) { return !strncmp(text, start, strlen(start)); }

static int InspectNames(const char *names, size_t size) {
  static const char *const parts[] = {"rand", "time", "clock", "getenv", "scanf", "read", "open", "fget"};
  for (const char *name = names; name < names + size; name += strlen(name) + 1)
    for (size_t p = 0; p < sizeof parts / sizeof *parts; p++)
      if (strstr(name, parts[p]) && !strchr(name, '.'))
        return FAIL(CEED_ERROR_BACKEND, "it calls %s, whose answers change", name);
  return 0;
}

// The library is the linker's own work, so its tables are trusted.
int Inspect(Bytes library) {
  const ElfW(Ehdr) *header = (const void *)library.data;
  if (library.size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || !header->e_shnum ||
      header->e_shoff + header->e_shnum * sizeof(ElfW(Shdr)) > library.size)
    return FAIL(CEED_ERROR_BACKEND, "the compiler gave no library that can be inspected");
  const ElfW(Shdr) *sections = (const void *)(library.data + header->e_shoff);
  for (const ElfW(Shdr) *section = sections; section < sections + header->e_shnum; section++) {
    const char *name = library.data + sections[header->e_shstrndx].sh_offset + section->sh_name;
    const bool is_for_loader = StartsWith(name, ".got") || StartsWith(name, ".plt") || StartsWith(name, ".toc") ||
                               StartsWith(name, ".dynamic") || strstr(name, ".rel");
    if (section->sh_flags & SHF_WRITE && section->sh_size && !is_for_loader)
      return FAIL(CEED_ERROR_BACKEND, "it uses a global or static variable that is not const");
    if (!strcmp(name, ".dynstr")) TRY(InspectNames(library.data + section->sh_offset, section->sh_size));
  }
  return 0;
}
#else
int Inspect(Bytes library) {
  (void)library;
  return FAIL(CEED_ERROR_BACKEND, "only ELF libraries can be inspected");
}
#endif
