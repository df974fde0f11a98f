// Threads that share nothing but what is static.

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { NumThreads = 4, NumRounds = 20000 };

/// The test defines it.
int64_t work(void);

typedef struct {
  pthread_t thread;
  int64_t total;
} Worker;

static void *runWorker(void *argument) {
  Worker *worker = argument;
  for (int round = 0; round < NumRounds; ++round)
    worker->total += work();
  return NULL;
}

void runThreads(void) {
  Worker workers[NumThreads] = {0};
  for (Worker *worker = workers; worker < workers + NumThreads; ++worker)
    if (pthread_create(&worker->thread, NULL, runWorker, worker) != 0)
      abort();
  for (Worker *worker = workers; worker < workers + NumThreads; ++worker) {
    pthread_join(worker->thread, NULL);
    printf("%" PRId64 "\n", worker->total / NumRounds);
  }
}
