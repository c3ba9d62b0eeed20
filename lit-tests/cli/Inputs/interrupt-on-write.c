// Preloaded into a command: sends it SIGTERM whenever it is about to write to a file.
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t write(int descriptor, const void *bytes, size_t count) {
  if (descriptor > STDERR_FILENO) raise(SIGTERM);
  return syscall(SYS_write, descriptor, bytes, count);
}
