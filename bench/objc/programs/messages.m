// An interpreter that simplifies and evaluates expressions by dynamic dispatch.

#include "Library.h"

typedef Array<Number *> Scope;

@interface Expression : Object
- (long)evaluateIn:(Scope *)scope;
- (bool)isConstant;
- (Expression *)simplified;
@end

@implementation Expression
- (long)evaluateIn:(Scope *)scope {
  return 0;
}
- (bool)isConstant {
  return false;
}
- (Expression *)simplified {
  return self;
}
@end

@interface Constant : Expression
@property(nonatomic) long value;
@end

@implementation Constant
- (long)evaluateIn:(Scope *)scope {
  return _value;
}
- (bool)isConstant {
  return true;
}
@end

@interface Variable : Expression
@property(nonatomic) long index;
@end

@implementation Variable
- (long)evaluateIn:(Scope *)scope {
  return scope[_index].value;
}
@end

@interface Binary : Expression
@end

@implementation Binary {
  Expression *_left, *_right;
  long _sign;
}
- (instancetype)initWithLeft:(Expression *)left
                       right:(Expression *)right
                        sign:(long)sign {
  if ((self = [super init])) {
    _left = left;
    _right = right;
    _sign = sign;
  }
  return self;
}
- (long)evaluateIn:(Scope *)scope {
  return [_left evaluateIn:scope] + _sign * [_right evaluateIn:scope];
}
- (Expression *)simplified {
  Expression *left = [_left simplified], *right = [_right simplified];
  if ([left isConstant] && [right isConstant]) {
    Constant *constant = [Constant new];
    constant.value = [self evaluateIn:nil];
    return constant;
  }
  if (left == _left && right == _right)
    return self;
  return [[Binary alloc] initWithLeft:left right:right sign:_sign];
}
@end

static Expression *randomExpression(long depth) {
  if (depth > 0)
    return [[Binary alloc] initWithLeft:randomExpression(depth - 1)
                                  right:randomExpression(depth - 1)
                                   sign:2 * randomBelow(2) - 1];
  if (randomBelow(2)) {
    Variable *variable = [Variable new];
    variable.index = randomBelow(4);
    return variable;
  }
  Constant *constant = [Constant new];
  constant.value = randomBelow(10);
  return constant;
}

long run(long size) {
  Scope *scope = [Scope array];
  for (long i = 0; i < 4; ++i)
    [scope addObject:[Number numberWithValue:i]];
  long total = 0;
  for (long i = 0; i < size / 10; ++i) {
    Expression *expression = [randomExpression(5) simplified];
    for (long j = 0; j < scope.count; ++j) {
      scope[j] = [Number numberWithValue:randomBelow(100)];
      total += [expression evaluateIn:scope];
    }
  }
  return total;
}
