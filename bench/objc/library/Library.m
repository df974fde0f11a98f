#include "Library.h"

#include <stdlib.h>
#include <string.h>

id class_createInstance(Class class, size_t extraBytes)
    __attribute__((ns_returns_retained));

@implementation Object
+ (instancetype)alloc {
  return class_createInstance(self, 0);
}
+ (instancetype)new {
  return [[self alloc] init];
}
- (instancetype)init {
  return self;
}
- (void)dealloc {
}
@end

@implementation Number
+ (Number *)numberWithValue:(long)value {
  Number *number = [Number new];
  number->_value = value;
  return number;
}
@end

@implementation Array {
  __strong id *_items;
  long _capacity;
}
+ (instancetype)array {
  return [self new];
}
- (void)dealloc {
  for (long i = 0; i < _count; ++i)
    _items[i] = nil;
  free(_items);
}
- (id)objectAtIndexedSubscript:(long)index {
  if (index < 0 || index >= _count)
    abort();
  return _items[index];
}
- (void)setObject:(id)object atIndexedSubscript:(long)index {
  if (index < 0 || index >= _count)
    abort();
  _items[index] = object;
}
- (void)addObject:(id)object {
  if (_count == _capacity) {
    _capacity = 2 * _capacity + 4;
    _items = (__strong id *)realloc(_items, _capacity * sizeof(id));
    if (!_items)
      abort();
    memset((void *)(_items + _count), 0, (_capacity - _count) * sizeof(id));
  }
  _items[_count++] = object;
}
- (id)removeLastObject {
  id last = self[_count - 1];
  _items[--_count] = nil;
  return last;
}
@end

bool containsObject(Array *array, id object) {
  for (long i = 0; i < array.count; ++i)
    if (array[i] == object)
      return true;
  return false;
}

void swapObjects(Array *array, long i, long j) {
  id first = array[i];
  array[i] = array[j];
  array[j] = first;
}

long randomBelow(long limit) {
  static unsigned long state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 33) % limit;
}
