//===- Accumulator.h - Operations that may be reordered ---------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_ACCUMULATOR_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_ACCUMULATOR_H

#include "mlir/IR/Builders.h"

namespace mlir::pare::recursion {

/// An associative and commutative operation on wrapping integers.
enum class Combiner : uint8_t {
  Add,
  Mul,
  And,
  Or,
  Xor,
  MinS,
  MaxS,
  MinU,
  MaxU
};

/// An op seen as `lhs <combiner> rhs`, or as `lhs + -rhs` if it subtracts.
struct Combination {
  Combiner combiner;
  Value lhs;
  Value rhs;
  bool subtracts = false;
};

std::optional<Combination> matchCombination(Operation *op);

/// The dialect in which the new ops of a function are written.
enum class Spelling : uint8_t { Standard, LLVM };

Spelling getSpelling(Operation *function);

Value createIdentity(OpBuilder &builder, Location loc, Spelling spelling,
                     Combiner combiner, Type type);

/// The new op has no flags: the values that it meets in a loop are not those
/// for which the program made its promises.
Value createCombination(OpBuilder &builder, Location loc, Spelling spelling,
                        const Combination &combination);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_ACCUMULATOR_H
