// Batches of temporaries in autorelease pools, with errors as out parameters.

#include "Library.h"

@interface Error : Object
@property(nonatomic, strong) Number *culprit;
@end

@implementation Error
@end

@interface Record : Object
@property(nonatomic, strong) Number *quantity, *price;
@end

@implementation Record
+ (instancetype)recordWithQuantity:(Number *)quantity price:(Number *)price {
  Record *record = [self new];
  record.quantity = quantity;
  record.price = price;
  return record;
}
@end

static bool validate(Number *field, Error **error) {
  if (field.value % 7)
    return true;
  if (error) {
    *error = [Error new];
    (*error).culprit = field;
  }
  return false;
}

static Record *readRecord(Error **error) {
  Number *quantity = [Number numberWithValue:randomBelow(20)];
  Number *price = [Number numberWithValue:randomBelow(500)];
  if (!validate(quantity, error) || !validate(price, error))
    return nil;
  return [Record recordWithQuantity:quantity price:price];
}

static long cost(Record *record) {
  return record.quantity.value * record.price.value;
}

long run(long size) {
  long total = 0;
  Record *dearest = nil;
  for (long batch = 0; batch < size / 5; ++batch) {
    @autoreleasepool {
      for (long i = 0; i < 20; ++i) {
        Error *error = nil;
        Record *record = readRecord(&error);
        if (!record) {
          total -= error.culprit.value;
          continue;
        }
        total += cost(record);
        if (cost(record) > cost(dearest))
          dearest = record;
      }
    }
  }
  return total + cost(dearest);
}
