//===- Tracking.c - What --check-rc reports -------------------------------===//

#include "Failure.h"

#include "pare/Objects.h"
#include "pare/Runtime.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *file;
  uint32_t line, column;
} Place;

typedef struct {
  const PareObject *object;
  Place place;
} Record;

static Record *records;
static size_t numRecords, capacity;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void pare_rc_track(PareObject *object, const char *file, uint32_t line,
                   uint32_t column) {
  object->kind |= PareTracked;
  pthread_mutex_lock(&lock);
  if (numRecords == capacity) {
    capacity = 2 * capacity + 1024;
    Record *larger = realloc(records, capacity * sizeof *records);
    if (!larger)
      pare_fail_allocation(capacity * sizeof *records);
    records = larger;
  }
  records[numRecords++] = (Record){object, {file, line, column}};
  pthread_mutex_unlock(&lock);
}

static void printPlace(Place place) {
  if (*place.file)
    fprintf(stderr, "%s:%" PRIu32 ":%" PRIu32 ": ", place.file, place.line,
            place.column);
}

void pare_rc_check(const PareObject *object, int32_t releases, const char *file,
                   uint32_t line, uint32_t column) {
  if (pare_rc_is_immediate(object) || !(object->kind & PareDead))
    return;
  fflush(stdout);
  printPlace((Place){file, line, column});
  fprintf(stderr, "error: %s\n", releases ? "double free" : "use after free");
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < numRecords; ++i) {
    if (records[i].object == object) {
      printPlace(records[i].place);
      fputs("note: the object was allocated here\n", stderr);
    }
  }
  exit(FailureStatus);
}

static int comparePlaces(const void *left, const void *right) {
  Place a = ((const Record *)left)->place, b = ((const Record *)right)->place;
  int order = strcmp(a.file, b.file);
  if (order == 0)
    order = (a.line > b.line) - (a.line < b.line);
  return order != 0 ? order : (a.column > b.column) - (a.column < b.column);
}

void pare_rc_check_leaks(void) {
  size_t numLeaked = 0;
  for (size_t i = 0; i < numRecords; ++i)
    if (!(records[i].object->kind & PareDead))
      records[numLeaked++] = records[i];
  numRecords = numLeaked;
  if (numLeaked == 0)
    return;
  fflush(stdout);
  qsort(records, numLeaked, sizeof *records, comparePlaces);
  for (size_t first = 0, end = 0; first < numLeaked; first = end) {
    while (end < numLeaked &&
           comparePlaces(records + first, records + end) == 0)
      ++end;
    printPlace(records[first].place);
    fprintf(stderr,
            "error: leak: %zu of the objects allocated here %s never freed\n",
            end - first, end - first == 1 ? "is" : "are");
  }
  exit(FailureStatus);
}
