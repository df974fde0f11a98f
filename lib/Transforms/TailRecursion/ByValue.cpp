//===- ByValue.cpp - The copies that a call made --------------------------===//
//
// A `byval` argument is copied twice: by the tail call to a slot of its own,
// since it may be the parameter that is about to be overwritten, and from there
// by the next iteration. The caller's own copy is never written.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

/// Copies `source` to a new slot that suits a parameter of `function`.
static LLVM::MemcpyOp createCopy(Speller &speller, Value source,
                                 FunctionOpInterface function,
                                 unsigned position, Member &member) {
  Type type = getByValueType(function, position);
  Type i64 = speller.getI64Type();
  auto slot = LLVM::AllocaOp::create(
      speller, source.getType(), speller.number(i64, 1),
      function.getArgAttrOfType<IntegerAttr>(
          position, LLVM::LLVMDialect::getAlignAttrName()),
      type);
  member.slots.insert(slot);
  // Only LLVM knows how much padding the type has.
  Value end =
      LLVM::GEPOp::create(speller, source.getType(), type,
                          LLVM::ZeroOp::create(speller, source.getType()),
                          ArrayRef<LLVM::GEPArg>{1});
  return LLVM::MemcpyOp::create(speller, slot, source,
                                LLVM::PtrToIntOp::create(speller, i64, end),
                                /*isVolatile=*/false);
}

void recursion::copyByValueArguments(const Recursion &recursion,
                                     Member &member) {
  FunctionOpInterface function = member.function;
  Speller speller(function, function.getLoc());
  speller.setInsertionPointToStart(&function.front());
  for (auto [position, parameter] : llvm::enumerate(function.getArguments())) {
    if (!recursion.changes(position) || !getByValueType(function, position))
      continue;
    auto copy = createCopy(speller, parameter, function, position, member);
    parameter.replaceAllUsesExcept(copy.getDst(), copy);
    for (TailCall &tail : member.tailCalls)
      for (Value &source : llvm::make_second_range(tail.forwarded))
        if (source == parameter)
          source = copy.getDst();
  }

  for (TailCall &tail : member.tailCalls) {
    speller.setLoc(tail.call.getLoc());
    speller.setInsertionPoint(tail.call);
    MutableOperandRange arguments = tail.call.getArgOperandsMutable();
    for (auto [position, argument] : llvm::enumerate(arguments))
      if (recursion.changes(position) && getByValueType(tail.callee, position))
        argument.set(
            createCopy(speller, argument.get(), tail.callee, position, member)
                .getDst());
  }
}
