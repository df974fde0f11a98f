//===- Comparisons.cpp - Integer comparisons of any dialect ---------------===//

#include "pare/Support/Comparisons.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Interfaces/Interfaces.h"

using namespace mlir;

std::optional<arith::CmpIPredicate> pare::getPredicate(Operation *op) {
  if (auto compare = dyn_cast_if_present<arith::CmpIOp>(op))
    return compare.getPredicate();
  if (auto compare = dyn_cast_if_present<index::CmpOp>(op))
    return arith::symbolizeCmpIPredicate(stringifyEnum(compare.getPred()));
  if (auto compare = dyn_cast_if_present<LLVM::ICmpOp>(op))
    return arith::symbolizeCmpIPredicate(stringifyEnum(compare.getPredicate()));
  return getDeclaredComparison(op);
}
