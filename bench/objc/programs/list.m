// A linked list that C functions build, sort, reverse and filter.

#include "Library.h"

@interface Cell : Object {
@public
  long value;
  Cell *next;
}
@end

@implementation Cell
@end

static Cell *cons(long value, Cell *rest) {
  Cell *cell = [Cell new];
  cell->value = value;
  cell->next = rest;
  return cell;
}

static long length(Cell *list) {
  long count = 0;
  for (Cell *cell = list; cell; cell = cell->next)
    ++count;
  return count;
}

static Cell *reverse(Cell *list) {
  Cell *reversed = nil;
  while (list) {
    Cell *rest = list->next;
    list->next = reversed;
    reversed = list;
    list = rest;
  }
  return reversed;
}

static Cell *merge(Cell *a, Cell *b) {
  if (!a || !b)
    return a ? a : b;
  if (a->value <= b->value) {
    a->next = merge(a->next, b);
    return a;
  }
  b->next = merge(a, b->next);
  return b;
}

static Cell *sort(Cell *list) {
  long count = length(list);
  if (count < 2)
    return list;
  Cell *middle = list;
  for (long i = 1; i < count / 2; ++i)
    middle = middle->next;
  Cell *back = middle->next;
  middle->next = nil;
  return merge(sort(list), sort(back));
}

static void removeDuplicates(Cell *list) {
  for (Cell *cell = list; cell; cell = cell->next)
    while (cell->next && cell->next->value == cell->value)
      cell->next = cell->next->next;
}

long run(long size) {
  Cell *list = nil;
  for (long i = 0; i < size; ++i)
    list = cons(randomBelow(size), list);
  list = reverse(sort(list));
  removeDuplicates(list);
  long hash = 0;
  for (Cell *cell = list; cell; cell = cell->next)
    hash = (hash * 31 + cell->value) % 1000003;
  return hash;
}
