// usage: stopwatch OUTPUT PROGRAM [ARGUMENT...]
//
// Runs a program with its standard output in a file, and prints its seconds and
// its peak resident KiB. Linux starts that peak at the size of the parent,
// which must therefore be smaller than Python.

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int fail(const char *what) {
  perror(what);
  return 1;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: stopwatch OUTPUT PROGRAM [ARGUMENT...]\n", stderr);
    return 1;
  }
  int output = open(argv[1], O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (output < 0)
    return fail(argv[1]);

  double start = now();
  pid_t child = fork();
  if (child == 0) {
    // A time limit that ends the stopwatch must end the program too.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output, STDOUT_FILENO);
    execv(argv[2], argv + 2);
    return fail(argv[2]);
  }
  int status;
  struct rusage usage;
  if (child < 0 || wait4(child, &status, 0, &usage) < 0)
    return fail(argv[2]);
  printf("%.6f %ld\n", now() - start, usage.ru_maxrss);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
