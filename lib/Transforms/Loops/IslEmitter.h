//===- IslEmitter.h - isl's expressions and loops as arith and scf -*- C++ -*-//
//
// isl computes with unbounded integers. The emitter bounds the magnitude of
// each expression from those of its operands: a comparison is made in a type
// that is wide enough, and an index that may not fit makes the emitter fail.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_ISLEMITTER_H
#define PARE_LIB_TRANSFORMS_LOOPS_ISLEMITTER_H

#include "Analysis/Polyhedral/Assumptions.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pare {

/// An integer, read as signed, and a bound on its absolute value.
struct Bounded {
  Value value;
  double magnitude;
};

class IslEmitter {
public:
  /// Results are right if the parameters that `assumptions` takes to be modest
  /// are so. Even if not, the emitted code is defined.
  IslEmitter(OpBuilder &builder, const poly::AffineNest &nest,
             const poly::Assumptions &assumptions);

  OpBuilder &getBuilder() const { return builder; }
  Location getLoc() const { return loc; }
  /// Whether what was emitted is wrong, and must be dropped.
  bool failed() const { return hasFailed || context.failed(); }

  void bind(const isl::id &id, Bounded value) { values[id.get()] = value; }
  Value lookUp(const isl::id &id) { return values.at(id.get()).value; }

  /// `known` holds wherever the result is used.
  Bounded emitIndex(const isl::pw_aff &function, const isl::set &known);
  Value emitCondition(const isl::set &set, const isl::set &known);

  /// Emits code that visits the points of `set` in order, and returns the loops
  /// that it took. Each dimension gives at most one.
  using PointEmitter = function_ref<void(ArrayRef<Bounded> coordinates)>;
  SmallVector<scf::ForOp> scan(const isl::set &set, const isl::set &known,
                               PointEmitter emitPoint);

  /// The parameters that may be poison, and what the emitted code uses instead.
  const DenseMap<Value, Value> &getFrozen() const { return frozen; }

  Value createIndex(int64_t value);
  /// Sign-extends or truncates an integer or an index.
  Value convert(Value value, Type type);

private:
  double getMagnitude(const isl::ast_expr &expr, double &peak);
  Bounded emitIndex(const isl::ast_expr &expr);
  Value emitInteger(const isl::ast_expr &expr, Type type);
  Value emitCondition(const isl::ast_expr &expr);
  void emitNode(const isl::ast_node &node, PointEmitter emitPoint,
                SmallVectorImpl<scf::ForOp> &loops);
  Value fail(Type type);

  OpBuilder &builder;
  Location loc;
  poly::IslContext &context;
  /// isl keeps one object for equal identifiers while any of them lives.
  DenseMap<isl_id *, Bounded> values;
  DenseMap<Value, Value> frozen;
  bool hasFailed = false;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_ISLEMITTER_H
