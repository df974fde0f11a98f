// Makes and reads each kind of object, by the layout in docs/objects-abi.md.

#include "pare/Objects.h"

#include <assert.h>
#include <stdio.h>

enum { Nil, Cons };
enum { Red, Green, Blue };

typedef struct {
  PareObject header;
  PareObject *rest;
  int64_t value;
} List;

typedef struct {
  PareObject header;
  PareObject *list;
  PareObject *color;
  PareArray *numbers;
  double weight;
  void *pointer;
  int32_t medium;
  int8_t small;
} Mixed;

typedef struct {
  PareObject header;
  PareObject *content;
} Cell;

typedef int64_t (*Code)(PareObject *closure, int64_t argument);

typedef struct {
  PareObject header;
  Code code;
  PareObject *list;
} Closure;

// The test defines these.
PareObject *doubleList(PareObject *owned);
Mixed *makeMixed(PareObject *list, void *pointer);
void printMixed(Mixed *mixed);
PareObject *makeClosure(PareObject *list);
int64_t applyToTen(PareObject *closure);
PareObject *exchange(Cell *cell, PareObject *owned);
PareArray *setFirst(PareArray *owned, PareObject *list);

static PareObject *cons(int64_t value, PareObject *rest) {
  List *list = (List *)pare_rc_new(Cons, 1, sizeof(List), 0);
  list->value = value;
  list->rest = rest;
  return &list->header;
}

static int64_t getHead(PareObject *list) {
  assert(pare_rc_tag(list) == Cons);
  return ((List *)list)->value;
}

static void testList(void) {
  PareObject *list = cons(1, cons(2, pare_rc_immediate(Nil)));
  PareObject *doubled = doubleList(list);
  assert(getHead(doubled) == 2);
  printf("in place: %d\n", doubled == list);

  pare_rc_retain(doubled);
  PareObject *copy = doubleList(doubled);
  assert(getHead(copy) == 4 && getHead(doubled) == 2);
  assert(copy->count == 1 && doubled->count == 1);
  PareObject *second = ((List *)copy)->rest;
  assert(getHead(second) == 8 && pare_rc_tag(((List *)second)->rest) == Nil);
  pare_rc_release(copy);
  pare_rc_release(doubled);
}

static void testFields(PareObject *list) {
  int target = 0;
  Mixed *made = makeMixed(list, &target);
  assert(made->header.tag == 1 && made->header.numReferences == 3);
  assert(made->list == list && list->count == 2 && made->pointer == &target);
  assert(made->small == -1 && made->medium == 3 && made->weight == 2.5);
  assert(made->color == pare_rc_immediate(Blue) && made->numbers->length == 2);
  assert(((int16_t *)pare_rc_data(made->numbers))[1] == 4);
  pare_rc_release(&made->header);

  PareArray *numbers = pare_rc_new_array(1, sizeof(int16_t), 0, 0);
  *(int16_t *)pare_rc_data(numbers) = 40;
  pare_rc_retain(list);
  Mixed *own = (Mixed *)pare_rc_new(1, 3, sizeof(Mixed), 0);
  PareObject *green = pare_rc_immediate(Green);
  *own = (Mixed){own->header, list, green, numbers, 0.5, NULL, 30, -10};
  printMixed(own);
  pare_rc_release(&own->header);
}

static int64_t apply(PareObject *closure, int64_t argument) {
  Code code = pare_rc_is_immediate(closure) ? (Code)((char *)closure - 1)
                                            : ((Closure *)closure)->code;
  return code(closure, argument);
}

static int64_t multiplyByHead(PareObject *closure, int64_t argument) {
  return getHead(((Closure *)closure)->list) * argument;
}

static void testClosures(PareObject *list) {
  PareObject *bare = makeClosure(pare_rc_immediate(Nil));
  assert(pare_rc_is_immediate(bare) && apply(bare, 3) == 9);
  pare_rc_release(bare);

  PareObject *bound = makeClosure(list);
  assert(((Closure *)bound)->list == list && apply(bound, 3) == 10);
  pare_rc_release(bound);

  Closure *own = (Closure *)pare_rc_new(0, 1, sizeof(Closure), 0);
  own->header.kind = PareClosure;
  own->code = multiplyByHead;
  own->list = list;
  pare_rc_retain(list);
  assert(applyToTen(&own->header) == 70);
  pare_rc_release(&own->header);
}

static void testCell(PareObject *list) {
  Cell *cell = (Cell *)pare_rc_new(0, 1, sizeof(Cell), 0);
  cell->content = pare_rc_immediate(Nil);
  pare_rc_retain(list);
  PareObject *old = exchange(cell, list);
  assert(pare_rc_tag(old) == Nil && cell->content == list);
  pare_rc_release(&cell->header);
}

static void testArray(PareObject *list) {
  PareArray *array = pare_rc_new_array(2, sizeof(PareObject *), 1, 0);
  PareObject **elements = (PareObject **)pare_rc_data(array);
  elements[0] = elements[1] = pare_rc_immediate(Nil);
  PareArray *same = setFirst(array, list);
  assert(same == array && elements[0] == list && list->count == 2);
  pare_rc_release(&same->header);
}

void callFromC(void) {
  testList();
  PareObject *list = cons(7, pare_rc_immediate(Nil));
  void (*tests[])(PareObject *) = {testFields, testClosures, testCell,
                                   testArray};
  for (size_t i = 0; i < sizeof tests / sizeof *tests; ++i) {
    tests[i](list);
    assert(list->count == 1);
  }
  pare_rc_release(list);
  puts("done");
}
