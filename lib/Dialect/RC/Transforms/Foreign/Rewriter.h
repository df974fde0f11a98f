//===- Rewriter.h - The changes that one step plans -------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_REWRITER_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_REWRITER_H

#include "../Report.h"
#include "Facts.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::pare::rc::foreign {

/// Holds changes back while the facts still refer to the IR, but keeps the
/// effects of the nodes in step with them.
class Rewriter {
public:
  Rewriter(Facts &facts, Tally &tally) : facts(facts), tally(tally) {}

  /// Removes a retain or a release that others cancel.
  void removePaired(unsigned node);

  /// Removes any other op. Its result becomes `replacement`, or by default its
  /// last operand.
  void remove(unsigned node, Value replacement = nullptr);

  bool isRemoved(unsigned node) const { return removed.contains(node); }

  /// Copies the op of `node` onto `edge`, with `object` as its operand. Retains
  /// come first there. Other ops come last, or with `isEarly` right after
  /// those.
  void copyToEdge(unsigned node, unsigned edge, Value object,
                  bool isEarly = false);

  /// A precise release that goes thanks to an outer pair leaves its promise to
  /// the releases that stay.
  void makeReleasesPrecise(const Object &object);

  /// Reports a change that is no pairing, such as one made in place.
  void report(Operation *op, StringRef name, const Twine &message);

  /// Makes the changes, which outdates the facts. Says whether there were any.
  bool commit();

private:
  struct Removal {
    bool isPaired;
    Value replacement;
  };
  struct Copy {
    Operation *op;
    Value object;
  };
  struct Copies {
    SmallVector<Copy, 1> retains, others;
  };

  Facts &facts;
  Tally &tally;
  llvm::MapVector<unsigned, Removal> removed;
  llvm::MapVector<unsigned, Copies> copies;
  bool hasChanged = false;
};

/// Creates an op of the runtime of `peer`, ahead of `position` or of `peer`.
template <typename Op>
Op createLike(Operation *peer, Value object, Operation *position = nullptr) {
  OpBuilder builder(position ? position : peer);
  auto op = Op::create(builder, peer->getLoc(), TypeRange(), ValueRange(object),
                       ArrayRef<NamedAttribute>());
  op.setRuntimeAttr(getRuntime(peer));
  return op;
}

} // namespace mlir::pare::rc::foreign

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_REWRITER_H
