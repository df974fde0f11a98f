//===- Tracking.c - What --check-rc reports -------------------------------===//

#include "Failure.h"
#include "Slots.h"

#include "pare/ObjectSupport.h"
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
  PareObject *object;
  Place place;
} Record;

typedef struct {
  Record *items;
  size_t size, capacity;
} Records;

static Records records, globals;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void append(Records *list, Record record) {
  if (list->size == list->capacity) {
    list->capacity = (2 * list->capacity) + 1024;
    Record *larger = realloc(list->items, list->capacity * sizeof record);
    if (!larger)
      pare_fail_allocation(list->capacity * sizeof record);
    list->items = larger;
  }
  list->items[list->size++] = record;
}

void pare_rc_track(PareObject *object, const char *file, uint32_t line,
                   uint32_t column) {
  object->kind |= PareTracked;
  pthread_mutex_lock(&lock);
  append(&records, (Record){object, {file, line, column}});
  pthread_mutex_unlock(&lock);
}

void pare_rc_track_global(PareObject *global) {
  pthread_mutex_lock(&lock);
  if (!(global->kind & PareTracked)) {
    global->kind |= PareTracked;
    append(&globals, (Record){.object = global});
  }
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
  for (size_t i = 0; i < records.size; ++i) {
    if (records.items[i].object == object) {
      printPlace(records.items[i].place);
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

/// Marks as dead what `holder` refers to, and adds it to `reached`.
static void reachFrom(PareObject *holder, Records *reached) {
  Slots slots = getSlots(holder);
  for (intptr_t row = 0; row < slots.numRows; ++row) {
    for (unsigned i = 0; i < slots.width; ++i) {
      PareObject *object = slots.first[(row * slots.stride) + i];
      if (pare_rc_is_immediate(object) ||
          object->kind & (PareDead | PareStatic))
        continue;
      object->kind |= PareDead;
      append(reached, (Record){.object = object});
    }
  }
}

static Records findLeaks(void) {
  Records reached = {0}, leaks = {0};
  for (size_t i = 0; i < globals.size; ++i)
    reachFrom(globals.items[i].object, &reached);
  for (size_t i = 0; i < reached.size; ++i)
    reachFrom(reached.items[i].object, &reached);
  for (size_t i = 0; i < records.size; ++i)
    if (!(records.items[i].object->kind & PareDead))
      append(&leaks, records.items[i]);
  for (size_t i = 0; i < reached.size; ++i)
    reached.items[i].object->kind &= ~PareDead;
  free(reached.items);
  return leaks;
}

void pare_rc_check_leaks(void) {
  Records leaks = findLeaks();
  if (leaks.size == 0)
    return;
  fflush(stdout);
  qsort(leaks.items, leaks.size, sizeof(Record), comparePlaces);
  for (size_t first = 0, end = 0; first < leaks.size; first = end) {
    while (end < leaks.size &&
           comparePlaces(leaks.items + first, leaks.items + end) == 0)
      ++end;
    printPlace(leaks.items[first].place);
    fprintf(stderr,
            "error: leak: %zu of the objects allocated here %s never freed\n",
            end - first, end - first == 1 ? "is" : "are");
  }
  exit(FailureStatus);
}
