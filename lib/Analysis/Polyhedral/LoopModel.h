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

#include <string>

namespace mlir::pare::poly {

struct Buffer {
  TypedValue<MemRefType> memref;
  isl::id id;
  bool isWritten = false;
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
};

/// Why a nest has no model.
struct Obstacle {
  Operation *op;
  std::string reason;
};

class LoopModel {
public:
  static constexpr unsigned kMaxStatements = 32;
  static constexpr unsigned kMaxBuffers = 32;

  LoopModel(IslContext &context, Operation *root);

  /// Builds the model, or finds what prevents that.
  std::optional<Obstacle> build();

  IslContext &getContext() const { return nest.getContext(); }
  const AffineNest &getNest() const { return nest; }
  /// Besides disjoint buffers, what must hold for the model to be right.
  const Assumptions &getAssumptions() const { return assumptions; }
  const std::deque<Statement> &getStatements() const { return statements; }
  auto getBuffers() const { return llvm::make_second_range(buffers); }

private:
  std::optional<Obstacle> findBuffers();
  bool isRecomputable(Operation *op) const;
  void addBlock(Block &block, SmallVector<isl::pw_aff> timestamp);
  void addStatement(ArrayRef<Operation *> ops, ArrayRef<isl::pw_aff> timestamp);
  void splitAtPivots(const Statement &statement);
  Access modelAccess(Operation *op, const Statement &statement,
                     const Scope &scope);

  AffineNest nest;
  Assumptions assumptions;
  llvm::MapVector<Value, Buffer> buffers;
  std::deque<Statement> statements;
  DenseSet<Operation *> recomputable;
};

/// The bytes between neighbouring elements of a buffer that the model takes.
unsigned getElementBytes(MemRefType type);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_LOOPMODEL_H
