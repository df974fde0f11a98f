//===- IndexBuilder.h - Arithmetic and control flow, briefly ----*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_INDEXBUILDER_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_INDEXBUILDER_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::pare {

class IndexBuilder : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  Value index(int64_t value);
  Value flag(bool value);

  Value add(Value a, Value b) { return createOrFold<arith::AddIOp>(a, b); }
  Value sub(Value a, Value b) { return createOrFold<arith::SubIOp>(a, b); }
  Value mul(Value a, Value b) { return createOrFold<arith::MulIOp>(a, b); }
  Value min(Value a, Value b) { return createOrFold<arith::MinSIOp>(a, b); }
  Value max(Value a, Value b) { return createOrFold<arith::MaxSIOp>(a, b); }
  Value scale(Value a, int64_t factor) { return mul(a, index(factor)); }
  /// These two read `a` as unsigned.
  Value quotient(Value a, int64_t divisor);
  Value remainder(Value a, int64_t divisor);

  Value equal(Value a, Value b);
  Value less(Value a, Value b);
  Value atMost(Value a, Value b);
  Value both(Value a, Value b) { return createOrFold<arith::AndIOp>(a, b); }
  Value either(Value a, Value b) { return createOrFold<arith::OrIOp>(a, b); }
  Value negate(Value a) { return createOrFold<arith::XOrIOp>(a, flag(true)); }
  /// A condition may be poison where an earlier one is false.
  Value all(ArrayRef<Value> conditions);
  Value select(Value condition, Value a, Value b);

  /// Builds an `scf.if` without results.
  void ifThen(Value condition, function_ref<void()> buildThen,
              function_ref<void()> buildElse = nullptr);
  /// Builds an `scf.if` that has the results of its arms.
  using ArmBuilder = function_ref<SmallVector<Value>()>;
  SmallVector<Value> choose(Value condition, ArmBuilder buildThen,
                            ArmBuilder buildElse);
  /// Builds an `scf.for`, whose body is given the counter and what it carries.
  using BodyBuilder = function_ref<SmallVector<Value>(Value, ValueRange)>;
  SmallVector<Value> repeat(Value lower, Value upper, Value step,
                            ValueRange initials, BodyBuilder buildBody);

  // Upstream lowers only the asynchronous forms of these, so each waits.
  Value allocateOnDevice(MemRefType type, ValueRange sizes);
  void freeOnDevice(Value buffer);
  void copyBetweenMemories(Value from, Value to);
};

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_INDEXBUILDER_H
