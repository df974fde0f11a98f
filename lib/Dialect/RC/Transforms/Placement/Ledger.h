//===- Ledger.h - Who holds what, on one path -------------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_LEDGER_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_LEDGER_H

#include "mlir/IR/Value.h"

#include <map>

namespace mlir::pare::rc {

/// Names are the numbers of values. Several may stand for one object.
class Ledger {
public:
  static constexpr int kNoLender = -1;
  /// The caller keeps the object alive.
  static constexpr int kCaller = -2;

  struct Object {
    /// The references that the function has.
    unsigned held = 0;
    /// The object that keeps it alive too.
    int lender = kNoLender;
    /// Counting it does nothing.
    bool isInert = false;
    /// For diagnostics alone.
    Value origin = nullptr;
    Operation *lastConsumer = nullptr;
  };

  /// Null if `name` stands for nothing, as a memref that is no view does.
  Object *find(unsigned name);
  auto getNames() const { return llvm::make_first_range(objectOf); }
  bool isAlive(const Object &object) const;

  void define(unsigned name, Object object);
  void defineLent(unsigned name, unsigned lender, Value origin);
  /// Has `lender` keep `name` alive, if nothing else does.
  void lendIfDead(unsigned name, unsigned lender);
  /// Gives each first name the object of its second, all at once.
  void rename(ArrayRef<std::pair<unsigned, unsigned>> names);
  void forget(unsigned name) { objectOf.erase(name); }

  /// Keeps the sorted `live` names, in a canonical form. Returns an object to
  /// which a reference is lost thereby, if there is one.
  std::optional<Object> keepOnly(ArrayRef<unsigned> live);

  /// For each name, what it holds where it is not inert.
  using Shares = std::map<unsigned, unsigned>;
  void addShares(Shares &shares) const;
  /// Forgets which references are one object, as far as each name can be given
  /// a share. Views, for which `isView` holds, get none.
  void separate(function_ref<bool(unsigned)> isView);
  /// Lets an inert object pose as one with its share.
  void assimilate(const Shares &shares);

  /// Equal for ledgers in canonical form that are the same.
  std::vector<int> getKey() const;

private:
  std::map<unsigned, unsigned> objectOf;
  std::vector<Object> objects;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_LEDGER_H
