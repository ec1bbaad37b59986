// The kernel cache, as seen by whole runs of client.c.
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"

typedef struct {
  const char *folder, *source, *kernels;
} Project;

static Project NewProject(void) {
  const char *folder = NewFolder();
  WriteFile(folder, "value.h", "#define VALUE 1\n");
  return (Project){folder, WriteFile(folder, "q.h", "#include \"value.h\"\n" ANSWER("VALUE")),
                   Format("%s/cache/kernels", folder)};
}

// `settings` are assignments to the environment, which follow the usual ones.
static FILE *Start(const Project *project, const char *settings) {
  FILE *output =
      popen(Format("SHEAF_CACHE= SHEAF_CACHE_DIR=%s/cache CEED_DEBUG=1 %s \"$SHEAF_TEST_CLIENT\" %s %s:Answer",
                   project->folder, settings, TestResource(), project->source),
            "r");
  CHECK(output);
  return output;
}

// Checks the run's answer, and gives how many kernels it compiled.
static int Finish(FILE *output, int expected) {
  char line[1024];
  int num_compiled = 0, num_right = 0;
  const char *right = Format("answer %d\n", expected);
  while (fgets(line, sizeof line, output)) {
    num_compiled += strstr(line, "---- kernel") && strstr(line, ": compiled;");
    num_right += !strcmp(line, right);
  }
  CHECK_EQUAL(pclose(output), 0);
  CHECK_EQUAL(num_right, 1);
  return num_compiled;
}

static int Run(const Project *project, const char *settings, int expected) {
  return Finish(Start(project, settings), expected);
}

// Gives the number of files, and the last one's path.
static int List(const char *folder, const char **last) {
  glob_t found = {0};
  glob(Format("%s/*", folder), 0, NULL, &found);
  const int count = (int)found.gl_pathc;
  if (last) *last = Format("%s", count ? found.gl_pathv[count - 1] : "");
  globfree(&found);
  return count;
}

__attribute__((constructor)) static void NameClient(void) { setenv("SHEAF_TEST_CLIENT", CLIENT, 1); }

TEST(SecondRunCompilesNothingUntilAnEdit) {
  const Project project = NewProject();
  CHECK(Run(&project, "", 1) > 0);
  CHECK_EQUAL(Run(&project, "", 1), 0);
  WriteFile(project.folder, "value.h", "#define VALUE 2\n");
  CHECK(Run(&project, "", 2) > 0);
}

TEST(DamagedEntriesAreReplaced) {
  const Project project = NewProject();
  const char *entry;
  struct stat about;
  Run(&project, "", 1);
  CHECK(List(project.kernels, &entry) && !stat(entry, &about));
  CHECK(!truncate(entry, about.st_size / 2));
  CHECK_EQUAL(Run(&project, "", 1), 1);
  const int file = open(entry, O_WRONLY);
  CHECK(pwrite(file, "damage", 6, about.st_size / 2) == 6 && !close(file));
  CHECK_EQUAL(Run(&project, "", 1), 1);
  CHECK(!truncate(entry, 0));
  CHECK_EQUAL(Run(&project, "", 1), 1);
  CHECK_EQUAL(Run(&project, "", 1), 0);
}

// Each process on a real card takes some hundreds of megabytes of it.
TEST(ManyProcessesStartAtOnce) {
  enum { MOST = 64 };
  const int count = getenv("SHEAF_TEST_LARGE") || getenv("SHEAF_EMULATOR_TARGET") ? MOST : 4;
  const Project project = NewProject();
  FILE *runs[MOST];
  for (int r = 0; r < count; r++) runs[r] = Start(&project, "");
  int num_compiled = 0;
  for (int r = 0; r < count; r++) num_compiled += Finish(runs[r], 1);
  CHECK(num_compiled > 0);
  CHECK_EQUAL(List(project.kernels, NULL), num_compiled);
  CHECK_EQUAL(Run(&project, "", 1), 0);
}

TEST(CacheThatCannotBeWritten) {
  const Project project = NewProject();
  CHECK(Run(&project, Format("SHEAF_CACHE_DIR=%s/under-a-file", project.source), 1) > 0);
  CHECK(Run(&project, "SHEAF_TEST_DISK_FULL=1", 1) > 0);
  CHECK_EQUAL(List(project.kernels, NULL), 0);

  CHECK(Run(&project, "", 1) > 0);
  CHECK(!chmod(project.kernels, S_IRUSR | S_IXUSR));
  CHECK_EQUAL(Run(&project, "", 1), 0);
  WriteFile(project.folder, "value.h", "#define VALUE 2\n");
  CHECK(Run(&project, "", 2) > 0);
  CHECK(!chmod(project.kernels, S_IRWXU));
}

TEST(CacheIsPrivateAndCanBeSwitchedOff) {
  const Project project = NewProject();
  const char *kernels = Format("%s/.cache/sheaf/kernels", project.folder);
  const char *at_home = Format("SHEAF_CACHE_DIR= XDG_CACHE_HOME= HOME=%s", project.folder);
  struct stat about;
  CHECK(Run(&project, "SHEAF_CACHE=0", 1) > 0);
  CHECK(stat(project.kernels, &about));
  Run(&project, at_home, 1);
  CHECK(List(kernels, NULL) && !stat(kernels, &about) && !(about.st_mode & (S_IRWXG | S_IRWXO)));
  CHECK(!chmod(kernels, S_IRWXU | S_IRWXO));
  CHECK(Run(&project, at_home, 1) > 0);
}

TEST(OldestEntriesMakeRoom) {
  const Project project = NewProject();
  const char *other = WriteFile(project.folder, "cache/kernels/notes.txt", "not an entry"), *entries[3];
  for (int e = 0; e < 3; e++) {
    entries[e] = WriteFile(project.kernels, Format("%064d", e), "");
    CHECK(!truncate(entries[e], 200 << 20));
    CHECK(!utimensat(AT_FDCWD, entries[e], (struct timespec[]){{.tv_sec = e}, {.tv_sec = e}}, 0));
  }
  Run(&project, "", 1);
  CHECK(access(entries[0], F_OK) && !access(entries[2], F_OK) && !access(other, F_OK));
  CHECK_EQUAL(Run(&project, "", 1), 0);
}
