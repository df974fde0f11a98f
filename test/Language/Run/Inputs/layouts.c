// Reads and makes each new kind of object, by the layout in
// docs/objects-abi.md.

#include "pare/Objects.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { Dot, Label, Link };
enum { Red, Green, Blue };

/// The slots of a `Shape`, as an element of an array.
typedef struct {
  PareArray *first;
  PareObject *second;
  union {
    double weight;
    int64_t number;
  };
  int16_t size;
  int8_t flag;
  uint8_t tag;
} Shape;

/// The slots of the two values are sorted among those of the other fields.
typedef struct {
  PareObject header;
  PareArray *first;
  PareObject *second;
  PareArray *name;
  double weight;
  int32_t id;
  int16_t size;
  uint8_t color;
  int8_t flag;
  uint8_t tag;
  int8_t last;
} Holder;

typedef struct {
  int32_t value;
  uint8_t tag;
} Option;

typedef struct {
  PareObject header;
  int64_t content;
} Box;

typedef struct {
  PareObject header;
  uint64_t finalizerAndTag;
  PareArray *name;
  int32_t descriptor;
} File;

// The test defines these.
PareArray *getText(void);
Box *getGlobal(void);
Holder *makeHolder(void);
PareArray *makeShapes(void);
PareArray *makeOptions(intptr_t length);
PareArray *appendDot(PareArray *owned);
PareObject *boxNumber(int64_t number);
PareObject *boxByte(int8_t byte);
PareObject *boxFloat(float number);
PareObject *boxBlue(void);
PareObject *boxText(PareArray *owned);
File *makeFile(void);

static uintptr_t getBits(const void *pointer) { return (uintptr_t)pointer; }

static void testStatics(void) {
  PareArray *text = getText();
  assert(text->length == 4 && strcmp(pare_rc_data(text), "text") == 0);
  assert(getBits(pare_rc_data(text)) % 16 == 0);
  pare_rc_retain(&text->header);
  assert(text->header.count == 0);
  pare_rc_release(&text->header);
  pare_rc_release(&text->header);
  assert(text->header.count == 0 && getText() == text);

  Box *global = getGlobal();
  assert(global->header.count == 0 && global->content == 42);
  assert((global->header.kind & PareShapeMask) == PareRecord);
}

static void testFields(void) {
  Holder *holder = makeHolder();
  assert(holder->header.numReferences == 3);
  assert(holder->first == getText() && holder->name == getText());
  assert(getBits(holder->second) == 1);
  assert(holder->weight == 2.5 && holder->size == 300 && holder->flag == -1);
  assert(holder->tag == Label && holder->color == Blue);
  assert(holder->id == 7 && holder->last == 9);
  pare_rc_release(&holder->header);
}

static void testElements(void) {
  PareArray *array = makeShapes();
  assert((array->header.kind & PareShapeMask) == PareReferenceArray);
  assert(array->header.padding != 0 && array->length == 2);
  const PareElement *element = (PareElement *)array - 1;
  assert(element->size == sizeof(Shape) && element->numReferences == 2);
  Shape *shapes = pare_rc_data(array);
  assert(shapes[0].tag == Label && shapes[0].first == getText());
  assert(shapes[0].weight == 2.5 && shapes[0].size == 300);
  assert(shapes[1].tag == Link && shapes[1].number == -3);
  assert(shapes[1].first == getText() && getBits(shapes[1].second) == 15);
  pare_rc_release(&array->header);
}

static void testAlignment(intptr_t length, unsigned alignment) {
  PareArray *array = makeOptions(length);
  assert((array->header.kind & PareShapeMask) == PareScalarArray);
  Option *options = pare_rc_data(array);
  assert(getBits(options) % alignment == 0);
  assert(options[length - 1].tag == 1 && options[length - 1].value == 7);
  pare_rc_release(&array->header);
}

/// Compiled code copies, grows and frees an array of values that C has made.
static void testOwnArray(void) {
  PareArray *text = pare_rc_new_array(0, 1, 0, 0);
  PareArray *array = pare_rc_new_array(1, sizeof(Shape), 2, 0);
  pare_rc_retain(&text->header);
  *(Shape *)pare_rc_data(array) =
      (Shape){.first = text, .second = pare_rc_immediate(0), .tag = Label};

  pare_rc_retain(&array->header);
  PareArray *longer = appendDot(appendDot(array));
  assert(array->length == 1 && longer->length == 3 && text->header.count == 3);
  Shape *shapes = pare_rc_data(longer);
  assert(shapes[0].first == text && shapes[2].tag == Dot);
  assert(getBits(shapes[2].first) == 1 && getBits(shapes[2].second) == 1);
  pare_rc_release(&longer->header);
  pare_rc_release(&array->header);
  assert(text->header.count == 1);
  pare_rc_release(&text->header);
}

static void testBoxes(void) {
  assert(getBits(boxNumber(21)) == 43);
  assert(getBits(boxNumber(-1)) == UINTPTR_MAX);
  assert(getBits(boxByte(-1)) == 2 * 0xFF + 1);
  assert(getBits(boxFloat(-2.0F)) == 2 * (uintptr_t)0xC0000000 + 1);
  assert(boxBlue() == pare_rc_immediate(Blue));
  assert(boxText(getText()) == &getText()->header);

  PareObject *large = boxNumber(INT64_MIN);
  assert(!pare_rc_is_immediate(large) && large->numReferences == 0);
  assert(((Box *)large)->content == INT64_MIN);
  pare_rc_release(large);
}

static void testResource(void) {
  File *file = makeFile();
  assert((file->header.kind & PareShapeMask) == PareClosure);
  assert(file->header.kind & PareFinalized);
  assert(pare_rc_tag(&file->header) == 1 && file->finalizerAndTag >> 48 == 1);
  assert(file->name == getText() && file->descriptor == 7);
  puts("releasing");
  pare_rc_release(&file->header);
}

/// Threads may share the copy of a constant if they may share other arrays.
static void printAtomic(void) {
  PareArray *array = makeOptions(1);
  printf("atomic: %d\n", (array->header.kind & PareAtomic) != 0);
  pare_rc_release(&array->header);
}

void callFromC(void) {
  testStatics();
  testFields();
  testElements();
  testAlignment(3, 16);
  testAlignment(200, 64);
  testOwnArray();
  testBoxes();
  testResource();
  printAtomic();
}
