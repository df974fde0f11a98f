//===- Remarks.h - How passes explain themselves ----------------*- C++ -*-===//

#ifndef PARE_SUPPORT_REMARKS_H
#define PARE_SUPPORT_REMARKS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/Twine.h"

namespace mlir::pare {

/// Sends remarks to MLIR's remark engine. Their category is the argument of the
/// pass, so `--remarks-filter=rc-pair` shows what that pass has to say.
class Remarks {
public:
  explicit constexpr Remarks(StringRef category) : category(category) {}

  /// Says what was done to `op`. `name` is the kind of event, in CamelCase.
  void passed(Operation *op, StringRef name, const Twine &message) const;

  /// Says why `op` was left alone.
  void missed(Operation *op, StringRef name, const Twine &reason) const;

private:
  StringRef category;
};

} // namespace mlir::pare

#endif // PARE_SUPPORT_REMARKS_H
