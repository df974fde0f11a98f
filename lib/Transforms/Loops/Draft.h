//===- Draft.h - A private copy of a nest, suited to its model --*- C++ -*-===//
//
// The new version of a nest runs only behind the model's guard, so it is made
// from a copy that may be rewritten as if buffers were disjoint and subscripts
// never wrapped. The rewrites aim at statements that only load and store.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_DRAFT_H
#define PARE_LIB_TRANSFORMS_LOOPS_DRAFT_H

#include "Analysis/Polyhedral/LoopModel.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::pare {

class Draft {
public:
  /// Copies `loop`, or a group of nests, to just ahead of it, until the draft
  /// is destroyed.
  Draft(Operation *loop, poly::IslContext &context,
        poly::OpaqueTest isOpaque = nullptr);

  /// The op to model.
  Operation *getRoot() const { return root; }
  const poly::BufferNotes &getNotes() const { return notes; }

  /// The root stands for the original only if all of these are true.
  ArrayRef<Value> getConditions() const { return conditions; }

  /// Moves what the root needs from outside to before `op`.
  void moveSetupBefore(Operation *op);
  /// The values that the loop would have had, once the root has run.
  SmallVector<Value> loadResults(OpBuilder &builder) const;

private:
  void unpack(scf::ExecuteRegionOp group);
  void keepResultsInScratch(poly::IslContext &context);

  /// Holds the setup, and then `body`, which holds the copy.
  OwningOpRef<scf::ExecuteRegionOp> holder;
  scf::ExecuteRegionOp body;
  Operation *root;
  /// The scratch buffer of each result.
  SmallVector<Value> results;
  SmallVector<Value> conditions;
  poly::BufferNotes notes;
};

// The steps of a draft. Their `body` has only `memref` accesses and `scf.for`
// loops, and what they put ahead of it is setup.

/// Turns stack buffers inside `body` into values, by unrolling short loops.
void promoteSmallArrays(Operation *body);

/// Makes accesses to views accesses to their source, where the view changes or
/// the source is accessed too. Copies become loops.
void foldViews(Operation *body, poly::IslContext &context,
               poly::BufferNotes &notes);

/// Turns subscripts such as `i * n + j` into several, of a view.
void delinearize(Operation *body, poly::IslContext &context,
                 poly::BufferNotes &notes);

/// Keeps what the loops before `store` carry to it in the element that it
/// writes. Nothing else may access that.
void carryInElement(memref::StoreOp store, Operation *body,
                    poly::IslContext &context);

/// Keeps carried values in the elements that they end up overwriting, where
/// nothing touches these in between.
void carryInDestinations(Operation *body, poly::IslContext &context,
                         const poly::BufferNotes &notes);

/// Splits each loop that both stores and carries values, if the two are
/// independent.
void distributeCarryingLoops(Operation *body, poly::IslContext &context);

/// Loads values again, instead of keeping them across a loop or for the sake of
/// a scratch buffer.
void reloadValues(Operation *body, poly::IslContext &context,
                  const poly::BufferNotes &notes);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_DRAFT_H
