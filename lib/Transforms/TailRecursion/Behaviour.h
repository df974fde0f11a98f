//===- Behaviour.h - What an op or a call may do ----------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_BEHAVIOUR_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_BEHAVIOUR_H

#include "Calls.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::pare::recursion {

/// Memory that a function allocates for itself is left out of its writes.
struct Behaviour {
  /// A check, as the way in which it fails: its location and its message.
  using Failure = std::pair<Attribute, Attribute>;

  static Behaviour unknown();
  void add(const Behaviour &other);

  bool reads = false;
  /// It writes or prints.
  bool isObservable = false;
  /// It may write other memory than `writtenGlobals`.
  bool writesAnywhere = false;
  llvm::SmallSetVector<Operation *, 2> writtenGlobals;
  /// It may exit, unwind or loop for ever, other than by `onlyFailure`.
  bool mayLeave = false;
  std::optional<Failure> onlyFailure;
};

/// The global that `base` is the address of, or null.
Operation *findGlobal(Value base, SymbolTableCollection &symbols);

class Behaviours {
public:
  explicit Behaviours(Calls &calls) : calls(calls) {}

  /// Its callees must have been summarized. A recursion is taken to end, since
  /// it would otherwise overflow the stack.
  void summarize(const Component &component);

  /// What `op` does, with its regions and its callees.
  Behaviour describe(Operation *op);

  bool areInOneCycle(Operation *function, Operation *other) const;

private:
  Behaviour describeAlone(Operation *op);
  Behaviour describeCall(Operation *call);
  void addWrite(Behaviour &behaviour, Value address);

  Calls &calls;
  std::vector<Behaviour> summaries;
  DenseMap<Operation *, size_t> componentOf;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_BEHAVIOUR_H
