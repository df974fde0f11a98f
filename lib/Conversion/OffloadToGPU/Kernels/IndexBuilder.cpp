//===- IndexBuilder.cpp - Arithmetic and control flow, briefly ------------===//

#include "IndexBuilder.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;

Value IndexBuilder::index(int64_t value) {
  return arith::ConstantIndexOp::create(*this, value);
}

Value IndexBuilder::flag(bool value) {
  return arith::ConstantOp::create(*this, getBoolAttr(value));
}

Value IndexBuilder::quotient(Value a, int64_t divisor) {
  return createOrFold<arith::DivUIOp>(a, index(divisor));
}

Value IndexBuilder::remainder(Value a, int64_t divisor) {
  return createOrFold<arith::RemUIOp>(a, index(divisor));
}

Value IndexBuilder::equal(Value a, Value b) {
  return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::eq, a, b);
}

Value IndexBuilder::less(Value a, Value b) {
  return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::slt, a, b);
}

Value IndexBuilder::atMost(Value a, Value b) {
  return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::sle, a, b);
}

Value IndexBuilder::all(ArrayRef<Value> conditions) {
  if (conditions.empty())
    return flag(true);
  Value result = conditions.front(), no = flag(false);
  for (Value next : conditions.drop_front())
    result = select(result, next, no);
  return result;
}

Value IndexBuilder::select(Value condition, Value a, Value b) {
  return createOrFold<arith::SelectOp>(condition, a, b);
}

void IndexBuilder::ifThen(Value condition, function_ref<void()> buildThen,
                          function_ref<void()> buildElse) {
  if (matchPattern(condition, m_One()))
    return buildThen();
  auto branch = scf::IfOp::create(*this, condition, bool(buildElse));
  InsertionGuard guard(*this);
  setInsertionPoint(branch.thenYield());
  buildThen();
  if (buildElse) {
    setInsertionPoint(branch.elseYield());
    buildElse();
  }
}

SmallVector<Value> IndexBuilder::choose(Value condition, ArmBuilder buildThen,
                                        ArmBuilder buildElse) {
  if (matchPattern(condition, m_One()))
    return buildThen();
  if (matchPattern(condition, m_Zero()))
    return buildElse();
  auto asArm = [&](ArmBuilder build) {
    return [this, build](OpBuilder &, Location) {
      scf::YieldOp::create(*this, build());
    };
  };
  return scf::IfOp::create(*this, condition, asArm(buildThen), asArm(buildElse))
      .getResults();
}

SmallVector<Value> IndexBuilder::repeat(Value lower, Value upper, Value step,
                                        ValueRange initials,
                                        BodyBuilder buildBody) {
  return scf::ForOp::create(
             *this, lower, upper, step, initials,
             [&](OpBuilder &, Location, Value counter, ValueRange carried) {
               scf::YieldOp::create(*this, buildBody(counter, carried));
             })
      .getResults();
}

static Value startStream(IndexBuilder &builder) {
  return gpu::WaitOp::create(builder, builder.getType<gpu::AsyncTokenType>(),
                             ValueRange())
      .getAsyncToken();
}

static void waitFor(IndexBuilder &builder, gpu::AsyncOpInterface op) {
  gpu::WaitOp::create(builder, Type(), op.getAsyncToken());
}

Value IndexBuilder::allocateOnDevice(MemRefType type, ValueRange sizes) {
  Value token = startStream(*this);
  auto alloc =
      gpu::AllocOp::create(*this, type, token.getType(), token, sizes,
                           /*symbolOperands=*/{}, /*hostShared=*/false);
  waitFor(*this, alloc);
  return alloc.getMemref();
}

void IndexBuilder::freeOnDevice(Value buffer) {
  Value token = startStream(*this);
  waitFor(*this, gpu::DeallocOp::create(*this, token.getType(), token, buffer));
}

void IndexBuilder::copyBetweenMemories(Value from, Value to) {
  Value token = startStream(*this);
  waitFor(*this,
          gpu::MemcpyOp::create(*this, token.getType(), token, to, from));
}
