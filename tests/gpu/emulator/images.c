// Reads what a kernel needs from the ELF file that a real device compiler wrote.
#include <elf.h>
#include <stdio.h>
#include <string.h>

#include "driver.h"

static const Elf64_Shdr *Sections(const char *image) {
  return (const Elf64_Shdr *)(image + ((const Elf64_Ehdr *)image)->e_shoff);
}

size_t ImageBytes(const void *image) {
  const Elf64_Ehdr *header = image;
  if (memcmp(image, ELFMAG, SELFMAG) != 0) return 0;
  const size_t sections_end = header->e_shoff + header->e_shnum * sizeof(Elf64_Shdr);
  const size_t segments_end = header->e_phoff + header->e_phnum * sizeof(Elf64_Phdr);
  return sections_end > segments_end ? sections_end : segments_end;
}

bool IsDeviceImage(const void *image) {
  const Elf64_Ehdr *header = image;
  return header->e_machine == EM_CUDA || header->e_machine == EM_AMDGPU;
}

static const Elf64_Shdr *FindSection(const char *image, const char *prefix, const char *name) {
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)image;
  const Elf64_Shdr *sections = Sections(image);
  for (int s = 0; s < header->e_shnum; s++) {
    const char *own = image + sections[header->e_shstrndx].sh_offset + sections[s].sh_name;
    if (!strncmp(own, prefix, strlen(prefix)) && !strcmp(own + strlen(prefix), name)) return &sections[s];
  }
  return NULL;
}

static const Elf64_Sym *FindSymbol(const char *image, const char *name, unsigned *number) {
  const Elf64_Shdr *table = FindSection(image, "", ".symtab");
  const Elf64_Sym *symbols = (const Elf64_Sym *)(image + table->sh_offset);
  for (*number = 0; *number < table->sh_size / sizeof *symbols; ++*number)
    if (!strcmp(image + Sections(image)[table->sh_link].sh_offset + symbols[*number].st_name, name))
      return &symbols[*number];
  return NULL;
}

// .nv.info is a list of records: a format, an attribute, 16 bits of size or value, and for one format a body.
static bool DescribeCubinKernel(const char *image, LoadedKernel *function) {
  enum { HAS_BODY = 4, STACK_BYTES = 0x12, REGISTERS = 0x2f, RESERVED_SHARED_BYTES = 1024 };
  unsigned number;
  if (!FindSymbol(image, function->name, &number)) return false;
  const Elf64_Shdr *info = FindSection(image, "", ".nv.info"),
                   *shared = FindSection(image, ".nv.shared.", function->name);
  for (size_t at = 0; info && at < info->sh_size; at += 4) {
    const unsigned char *record = (const unsigned char *)image + info->sh_offset + at;
    if (record[0] != HAS_BODY) continue;
    at += record[2] + 256 * record[3];
    if (record[1] != STACK_BYTES && record[1] != REGISTERS) continue;
    unsigned body[2];
    memcpy(body, record + 4, sizeof body);
    if (body[0] == number) *(record[1] == REGISTERS ? &function->num_registers : &function->local_bytes) = (int)body[1];
  }
  // From sm_90 on, the section includes what the system keeps for itself.
  const int reserved = EmulatedCard()->major >= 9 ? RESERVED_SHARED_BYTES : 0;
  if (shared && (int)shared->sh_size > reserved) function->static_shared_bytes = (int)shared->sh_size - reserved;
  return true;
}

// NAME.kd is the kernel's descriptor, which counts vector registers in eights.
static bool DescribeAmdKernel(const char *image, LoadedKernel *function) {
  enum { SHARED_BYTES = 0, LOCAL_BYTES = 1, RESOURCES = 12 };
  char name[256];
  unsigned number;
  snprintf(name, sizeof name, "%s.kd", function->name);
  const Elf64_Sym *symbol = FindSymbol(image, name, &number);
  if (!symbol) return false;
  const Elf64_Shdr *section = &Sections(image)[symbol->st_shndx];
  int descriptor[16];
  memcpy(descriptor, image + section->sh_offset + (symbol->st_value - section->sh_addr), sizeof descriptor);
  function->static_shared_bytes = descriptor[SHARED_BYTES];
  function->local_bytes = descriptor[LOCAL_BYTES];
  function->num_registers = 8 * ((descriptor[RESOURCES] & 63) + 1);
  return true;
}

bool DescribeDeviceKernel(const char *image, LoadedKernel *function) {
  return ((const Elf64_Ehdr *)image)->e_machine == EM_CUDA ? DescribeCubinKernel(image, function)
                                                           : DescribeAmdKernel(image, function);
}
