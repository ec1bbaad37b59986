// Writing a file replaces the old one whole, or not at all. tests/tool/vtu.py has other programs read it.
#include <dirent.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support.h"

static int CountFiles(void) {
  int count = 0;
  DIR *listing = opendir(".");
  while (listing && readdir(listing)) count++;
  if (listing) closedir(listing);
  return count;
}

TEST(AFailedWriteSparesTheOldFile) {
  Mesh *mesh = Read(MESH("joint"));
  WriteFile("old.vtu", "precious", 8);
  ACCEPTED(SheafMeshWrite(mesh, "whole.vtu"));
  size_t size;
  ReadFile("whole.vtu", &size);
  const int num_files = CountFiles();
  struct rlimit usual;
  CHECK(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  for (int i = 0; i < 2; i++) {
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){i ? size - 1 : 1000, usual.rlim_max}) == 0);
    const int status = SheafMeshWrite(mesh, "old.vtu");
    CHECK(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    REJECTED(status, "cannot write old.vtu: File too large");
    CHECK(strcmp(ReadFile("old.vtu", NULL), "precious") == 0 && CountFiles() == num_files);
  }
  MeshRelease(mesh);
}

TEST(OnlyARegularVtuFileIsWritten) {
  Mesh *mesh = Read(MESH("disc"));
  REJECTED(SheafMeshWrite(mesh, WriteFile("part.msh", "precious", 8)),
           "cannot write part.msh: the name must end in .vtu");
  CHECK(strcmp(ReadFile("part.msh", NULL), "precious") == 0);
  CHECK(mkfifo("pipe.vtu", 0600) == 0 && symlink("loop.vtu", "loop.vtu") == 0);
  REJECTED(SheafMeshWrite(mesh, "pipe.vtu"), "not a regular file");
  REJECTED(SheafMeshWrite(mesh, "loop.vtu"), "cannot write loop.vtu: Too many");
  REJECTED(SheafMeshWrite(mesh, "absent/u.vtu"), "No such file");
  CHECK(symlink("part.msh", "disguised.vtu") == 0);
  REJECTED(SheafMeshWrite(mesh, "disguised.vtu"), "a link to part.msh");
  MeshRelease(mesh);
}

TEST(LinksAndPermissionsAreKept) {
  Mesh *mesh = Read(MESH("disc"));
  CHECK(chmod(WriteFile("real.vtu", "old", 3), 0640) == 0);
  CHECK(symlink("real.vtu", "link.vtu") == 0 && symlink("future.vtu", "early.vtu") == 0);
  ACCEPTED(SheafMeshWrite(mesh, "./link.vtu"));
  ACCEPTED(SheafMeshWrite(mesh, "early.vtu"));
  struct stat status;
  CHECK(lstat("link.vtu", &status) == 0 && S_ISLNK(status.st_mode));
  CHECK(stat("real.vtu", &status) == 0 && (status.st_mode & 0777) == 0640);
  CHECK(strstr(ReadFile("real.vtu", NULL), "</VTKFile>") && strstr(ReadFile("future.vtu", NULL), "</VTKFile>"));
  MeshRelease(mesh);
}
