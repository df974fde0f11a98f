//===- Isl.h - isl under a budget -------------------------------*- C++ -*-===//
//
// Past the budget every isl call fails and returns a null object, which later
// calls pass on. So code computes without checking, reads booleans through
// `is_true` and `is_false`, and asks `IslContext::failed` before it keeps any
// result.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_ISL_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_ISL_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/APInt.h"

#include "isl/isl-noexceptions.h"

#include <memory>
#include <optional>

namespace mlir::pare::poly {

class Watchdog;

/// Owns an isl context. It must outlive every object made in it.
class IslContext {
public:
  explicit IslContext(unsigned long maxOperations);
  ~IslContext();

  isl::ctx get() const { return context.get(); }
  bool failed() const;

  /// An identifier that differs from all others.
  isl::id createId(StringRef prefix);

  isl::val getValue(int64_t value) const;
  /// Reads `value` as signed.
  isl::val getValue(const APInt &value) const;
  isl::val getPowerOfTwo(unsigned exponent) const;
  /// The set of parameters without any constraint.
  isl::set getUniverse() const;
  isl::set getEmptySet() const;
  isl::pw_aff getConstant(const isl::val &value) const;
  isl::pw_aff getConstant(int64_t value) const;
  isl::pw_aff getParameter(const isl::id &id) const;

private:
  std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> context;
  std::unique_ptr<Watchdog> watchdog;
  unsigned numIds = 0;
};

/// The tuple `name[ids...]`, to turn parameters into dimensions or back.
isl::multi_id makeTuple(const isl::id &name, ArrayRef<isl::id> ids);

/// `set` for some value of each parameter in `ids`.
isl::set projectOut(isl::set set, ArrayRef<isl::id> ids);

/// Whether a constraint of `set` mentions the parameter `id`.
bool involves(const isl::set &set, const isl::id &id);
bool involves(const isl::pw_aff &function, const isl::id &id);

/// Whether two functions have one domain and the same values in it.
bool areEqual(const isl::pw_aff &lhs, const isl::pw_aff &rhs);

/// Whether the boxes around two bounded sets differ by a few points on each
/// side, wherever neither set is empty.
bool haveNearBounds(const isl::set &lhs, const isl::set &rhs);

/// The one value that dimension `position` of `set` has, if any.
std::optional<int64_t> getFixedValue(const isl::set &set, unsigned position);

/// `size` as a number, or zero after a failure.
inline unsigned toUnsigned(isl::size size) {
  return std::max(size.release(), 0);
}

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_ISL_H
