// A model layer that does everything through getters and setters.

#include "Library.h"

@interface Account : Object
@property(nonatomic, strong) Number *balance;
@property(nonatomic, strong) Account *lastPayee;
@end

@implementation Account
@end

@interface Customer : Object
@property(nonatomic, strong) Account *account;
@property(nonatomic) long refusals;
@end

@implementation Customer
- (bool)canAfford:(Number *)amount {
  return self.account.balance.value >= amount.value;
}
- (void)pay:(Number *)amount to:(Account *)payee {
  if (![self canAfford:amount]) {
    self.refusals += 1;
    return;
  }
  Account *own = self.account;
  own.balance = [Number numberWithValue:own.balance.value - amount.value];
  payee.balance = [Number numberWithValue:payee.balance.value + amount.value];
  own.lastPayee = payee;
}
@end

long run(long size) {
  Array<Customer *> *customers = [Array array];
  for (long i = 0; i < 16; ++i) {
    Customer *customer = [Customer new];
    customer.account = [Account new];
    customer.account.balance = [Number numberWithValue:100];
    [customers addObject:customer];
  }
  for (long i = 0; i < 4 * size; ++i) {
    Customer *payer = customers[randomBelow(customers.count)];
    Customer *payee = customers[randomBelow(customers.count)];
    if (payer != payee)
      [payer pay:[Number numberWithValue:randomBelow(80)] to:payee.account];
  }
  long total = 0;
  for (long i = 0; i < customers.count; ++i) {
    Customer *customer = customers[i];
    total += customer.refusals + i * customer.account.lastPayee.balance.value;
    customer.account.lastPayee = nil;
  }
  return total;
}
