// Enumeration, mapping and composition with blocks that capture objects.

#include "Library.h"

typedef Array<Number *> Numbers;
typedef Number * (^Transform)(Number *);

static void forEach(Numbers *numbers, void (^visit)(Number *)) {
  for (long i = 0; i < numbers.count; ++i)
    visit(numbers[i]);
}

static Numbers *map(Numbers *numbers, Transform transform) {
  Numbers *results = [Numbers array];
  forEach(numbers, ^(Number *number) {
    [results addObject:transform(number)];
  });
  return results;
}

static Number *largest(Numbers *numbers) {
  __block Number *best = nil;
  forEach(numbers, ^(Number *number) {
    if (!best || number.value > best.value)
      best = number;
  });
  return best;
}

static Transform adding(Number *offset) {
  return ^(Number *number) {
    return [Number numberWithValue:number.value + offset.value];
  };
}

static Transform atMost(Number *limit) {
  return ^(Number *number) {
    return number.value > limit.value ? limit : number;
  };
}

static Transform compose(Transform first, Transform second) {
  return ^(Number *number) {
    return second(first(number));
  };
}

long run(long size) {
  Numbers *numbers = [Numbers array];
  for (long i = 0; i < 30; ++i)
    [numbers addObject:[Number numberWithValue:randomBelow(1000)]];
  __block long total = 0;
  for (long round = 0; round < size / 10; ++round) {
    Transform step = compose(adding([Number numberWithValue:round]),
                             atMost(largest(numbers)));
    forEach(map(numbers, step), ^(Number *number) {
      total += number.value;
    });
  }
  return total;
}
