// Threads that share objects.

#include "pare/Objects.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { NumThreads = 4, NumRounds = 20000 };

/// The test defines it. It takes over both references.
int64_t work(PareObject *list, PareObject *lists);

typedef struct {
  pthread_t thread;
  PareObject *list, *lists;
  int64_t total;
} Worker;

static void *runWorker(void *argument) {
  Worker *worker = argument;
  for (int round = 0; round < NumRounds; ++round) {
    // The last round gives up the worker's own references.
    if (round + 1 < NumRounds) {
      pare_rc_retain(worker->list);
      pare_rc_retain(worker->lists);
    }
    worker->total += work(worker->list, worker->lists);
  }
  return NULL;
}

/// Takes over both references, so whichever worker ends last frees the objects.
void runThreads(PareObject *list, PareObject *lists) {
  Worker workers[NumThreads];
  for (Worker *worker = workers; worker < workers + NumThreads; ++worker) {
    pare_rc_retain(list);
    pare_rc_retain(lists);
    *worker = (Worker){.list = list, .lists = lists};
    if (pthread_create(&worker->thread, NULL, runWorker, worker) != 0)
      abort();
  }
  pare_rc_release(list);
  pare_rc_release(lists);
  for (Worker *worker = workers; worker < workers + NumThreads; ++worker) {
    pthread_join(worker->thread, NULL);
    printf("%" PRId64 "\n", worker->total / NumRounds);
  }
}
