//===- Encoder.h - From SSA values to terms ---------------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_ENCODER_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_ENCODER_H

#include "BitVectors.h"

#include "mlir/IR/AffineMap.h"

namespace mlir::pare::constraints {

/// The sizes of a ranked memref or an array. Other values have none.
using Shape = SmallVector<Term, 1>;

/// Gives each integer value a term, and each memref or array one for each of
/// its sizes. Ops are encoded in dominance order, so nothing recurses through
/// the IR, and whatever was not encoded is unknown.
class Encoder {
public:
  static constexpr unsigned kIndexWidth = 64;

  explicit Encoder(Theory &theory) : theory(theory), bits(theory) {}

  /// The width of an integer or index type that has terms, and else 0.
  static unsigned getWidth(Type type);

  /// Whether equal operands give `op` equal results, wherever it runs.
  static bool isDeterministic(Operation *op);

  void encode(Operation *op);
  void bind(Value value, const Term &term);
  /// Records that `value` is `source` under another name.
  void alias(Value value, Value source);
  void bindChoice(Value value, Formula condition, Value ifTrue, Value ifFalse);

  /// The first value that was found equal to `value`.
  Value getLeader(Value value) const { return leaders.lookup_or(value, value); }
  Term getTerm(Value value);
  Term getTerm(OpFoldResult index);
  Formula isTrue(Value condition) { return bits.isTrue(getTerm(condition)); }
  Shape getShape(Value value);
  /// Overflow in an affine expression is undefined, so this is exact.
  LinearExpr evaluate(AffineExpr expr, unsigned numDims, ValueRange operands);
  SmallVector<LinearExpr> evaluate(AffineMap map, ValueRange operands);

  BitVectors &getBits() { return bits; }

private:
  bool aliasToEqualOp(Operation *op);
  std::optional<Term> encodeInteger(Operation *op, unsigned width);
  void encodeShape(Operation *op);
  void bindShape(Value value, ArrayRef<OpFoldResult> sizes);
  void copyShape(Value value, Value source);
  Term unknownSize();

  Theory &theory;
  BitVectors bits;
  DenseMap<Value, Value> leaders;
  /// These two have only leaders as keys.
  DenseMap<Value, Term> terms;
  DenseMap<Value, Shape> shapes;
  std::map<SmallVector<const void *>, Operation *> firstOps;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_ENCODER_H
