//===- Watchdog.cpp - A limit on isl's processor time ---------------------===//

#include "Analysis/Polyhedral/Watchdog.h"

#include <condition_variable>
#include <mutex>
#include <pthread.h>

using namespace mlir::pare::poly;
using std::chrono::nanoseconds;

static nanoseconds readClock(clockid_t clock) {
  timespec now = {};
  clock_gettime(clock, &now);
  return std::chrono::seconds(now.tv_sec) + nanoseconds(now.tv_nsec);
}

Watchdog::Watchdog(isl_ctx *context, nanoseconds limit) {
  clockid_t clock = {};
  pthread_getcpuclockid(pthread_self(), &clock);
  nanoseconds end = readClock(clock) + limit;
  thread = std::jthread([=](const std::stop_token &stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    while (!stop.stop_requested()) {
      nanoseconds left = end - readClock(clock);
      if (left.count() <= 0)
        return isl_ctx_abort(context);
      alarm.wait_for(lock, stop, left, [] { return false; });
    }
  });
}
