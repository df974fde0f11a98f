//===- LoopModel.h - Statements and accesses of a loop nest -----*- C++ -*-===//
//
// The polyhedral model of a nest. A statement is the shortest run of ops that
// no value read from changing memory enters or leaves, so statements talk only
// through buffers. It may hold loops and branches of its own, such as a sum in
// `iter_args`. Values that follow from counters and from buffers that the nest
// never writes are computed anew by each statement that uses them.
//
// The model takes different buffers to be disjoint. A guard must test that.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_LOOPMODEL_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_LOOPMODEL_H

#include "Analysis/Polyhedral/Assumptions.h"
#include "pare/Support/Addresses.h"

#include <string>

namespace mlir::pare::poly {

struct Buffer {
  TypedValue<MemRefType> memref;
  isl::id id;
  bool isWritten = false;
  /// It was made for the nest, and so overlaps no other.
  bool isScratch = false;
};

/// What is known of the buffers that were made in rewriting a nest.
struct BufferNotes {
  /// Stack buffers of rank zero, which stand for carried values.
  DenseSet<Value> scratch;
  /// For a view that splits the last dimension of a buffer, the new sizes. No
  /// check keeps its subscripts within them, so the model assumes that.
  DenseMap<Value, SmallVector<Value>> splitSizes;
  /// Those of these views that the input does not have in any form.
  DenseSet<Value> delinearized;
};

struct Access {
  Operation *op;
  const Buffer *buffer;
  bool isWrite;
  /// The statement's own, or one inside the statement.
  const Scope *scope;
  /// In terms of counters and parameters. Null where it is not affine.
  SmallVector<isl::pw_aff> subscripts;
  /// From an instance of the statement to the elements that it may touch.
  isl::map relation;
  /// The same, but with the counters of loops in the statement as parameters.
  isl::map element;
  bool isInOpaqueOp = false;

  /// A subscript is not sure to stay within its row, for lack of an assumption.
  bool mayLeaveRow = false;

  bool isAffine() const;
  /// Whether each element of the relation is really touched.
  bool isExact() const { return scope->isExact && isAffine(); }
};

struct Statement {
  isl::id id;
  const Scope *scope;
  /// Cloning these in order, given the counters, runs one instance.
  SmallVector<Operation *> ops;
  SmallVector<Access, 0> accesses;
  /// The instances, as points `id[counters...]`.
  isl::set domain;
  /// The lexicographic order of these images is the original order.
  SmallVector<isl::pw_aff> timestamp;
  bool hasLoop = false;
  /// It has a call, or control flow that the model does not look into.
  bool hasOpaqueOp = false;
};

/// Why a nest has no model.
struct Obstacle {
  Operation *op;
  std::string reason;
};

/// Whether a statement may hold `op`, a call or control flow that the model
/// does not follow. Such an op has no effect but its loads. Null admits none.
using OpaqueTest = function_ref<bool(Operation *op)>;

class LoopModel {
public:
  static constexpr unsigned kMaxStatements = 32;
  static constexpr unsigned kMaxBuffers = 32;

  /// `root` is a loop, or an `scf.execute_region` around several.
  LoopModel(IslContext &context, Operation *root, const BufferNotes &notes);

  /// Builds the model, or finds what prevents that.
  std::optional<Obstacle> build(OpaqueTest isOpaque = nullptr);

  IslContext &getContext() const { return nest.getContext(); }
  const AffineNest &getNest() const { return nest; }
  /// Besides disjoint buffers, what must hold for the model to be right.
  const Assumptions &getAssumptions() const { return assumptions; }
  const std::deque<Statement> &getStatements() const { return statements; }
  const BufferNotes &getNotes() const { return notes; }
  /// An access that seems to walk through all rows of a delinearized view as if
  /// they were one. The assumptions then hardly ever hold.
  Operation *findWalkAcrossRows() const;
  auto getBuffers() const { return llvm::make_second_range(buffers); }

private:
  std::optional<Obstacle> findBuffers();
  std::optional<Obstacle> findObstacleToLoop(Operation *loop);
  bool isRecomputable(Operation *op) const;
  void addBlock(Block &block, SmallVector<isl::pw_aff> timestamp);
  void addStatement(ArrayRef<Operation *> ops, ArrayRef<isl::pw_aff> timestamp);
  void splitAtPivots(const Statement &statement);
  Access modelAccess(Operation *op, const Statement &statement,
                     const Scope &scope, Operation *opaque);
  void addAccesses(Operation *top, Statement &statement);
  void assumeWithinRows(Access &access);
  bool isOnlyLastNeeded(const Statement &statement) const;

  const BufferNotes &notes;
  AffineNest nest;
  Assumptions assumptions;
  llvm::MapVector<Value, Buffer> buffers;
  std::deque<Statement> statements;
  DenseSet<Operation *> recomputable;
};

/// An op in `root` whose effects no model takes.
std::optional<Obstacle> findUnmodelledOp(Operation *root,
                                         OpaqueTest isOpaque = nullptr);

// These take the ops of the `affine` dialect, and those of `memref` and `scf`.
bool isLoad(Operation *op);
bool isStore(Operation *op);
/// Whether `op` is a `for` or an `if`.
bool isStructuredControlFlow(Operation *op);
OpOperand &getBufferOperand(Operation *access);
/// A map to the subscripts of `access`, and its operands.
std::pair<AffineMap, ValueRange> getSubscriptMap(Operation *access);
SmallVector<std::optional<Integer>, 0> getSubscripts(AffineNest &nest,
                                                     Operation *access);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_LOOPMODEL_H
