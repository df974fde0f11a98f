// The little of Foundation that the programs need.

#ifndef PARE_BENCH_OBJC_LIBRARY_H
#define PARE_BENCH_OBJC_LIBRARY_H

#include <stdbool.h>

#define nil ((id)0)

__attribute__((objc_root_class))
@interface Object {
  Class isa;
}
+ (instancetype)alloc;
+ (instancetype)new;
- (instancetype)init;
@end

@interface Number : Object
@property(nonatomic, readonly) long value;
+ (Number *)numberWithValue:(long)value;
@end

@interface Array<Element> : Object
@property(nonatomic, readonly) long count;
+ (instancetype)array;
- (Element)objectAtIndexedSubscript:(long)index;
- (void)setObject:(Element)object atIndexedSubscript:(long)index;
- (void)addObject:(Element)object;
- (Element)removeLastObject;
@end

bool containsObject(Array *array, id object);
void swapObjects(Array *array, long i, long j);
/// The next number of a fixed sequence, below `limit`.
long randomBelow(long limit);

#endif
