//===- Encoder.h - From SSA values to terms ---------------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_ENCODER_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_ENCODER_H

#include "BitVectors.h"
#include "Layout.h"

#include "mlir/IR/AffineMap.h"
#include "pare/Analysis/Constraints/Claim.h"

namespace mlir::pare::constraints {

/// The sizes of a ranked memref, a tensor or an array. Other values have none.
using Shape = SmallVector<Term, 1>;

/// Gives each integer or pointer a term, and each shaped value one for each of
/// its sizes. A vector has the term of one lane, the same for all. Ops are
/// encoded in dominance order, so nothing recurses through the IR, and whatever
/// was not encoded is unknown.
class Encoder {
public:
  static constexpr unsigned kIndexWidth = 64;

  /// A claim holds if `premise` implies `goal`.
  struct Question {
    Formula premise = Formula::constant(true);
    Formula goal = Formula::constant(false);
  };

  Encoder(Theory &theory, Layout &layout)
      : theory(theory), bits(theory), layout(layout) {}

  /// The width of a type that has terms, and else 0.
  unsigned getWidth(Type type) const;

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

  /// Something that is true unless `value` is poison.
  Formula isDefined(Value value);
  /// Something that is true, or else running `op` is undefined.
  Formula holdsAt(Operation *op);
  Question translate(const Claim &claim);

  BitVectors &getBits() { return bits; }
  Layout &getLayout() { return layout; }

private:
  /// An allocation of a known number of bytes.
  struct Object {
    Value start;
    Integer size;
  };

  bool aliasToEqualOp(Operation *op);

  // EncodeIntegers.cpp. These and the like return whether they know the op.
  bool encodeInteger(Operation *op);
  bool encodeOverflowResult(Operation *op);
  bool encodeExtended(Operation *op);
  std::optional<Term> encodeAffine(Operation *op);
  std::optional<Term> encodeCast(Operation *op, Formula &defined);
  std::optional<Term> encodeUnary(Operation *op, Formula &defined);
  std::optional<Term> encodeBinary(Operation *op, Formula &defined);
  std::optional<Term> encodeComparison(Operation *op, Formula &defined);
  Formula readingsFit(const Term &term, NoWrap noWrap);

  // EncodePointers.cpp
  bool encodePointer(Operation *op);
  bool encodeOffset(LLVM::GEPOp op);
  Formula isInsideObject(Value address, Type accessed);

  // EncodePoison.cpp
  Term makeUnknown(Value value);
  void encodeSelect(Operation *op);
  /// Records that `op` gives poison if an operand is, or if `defined` is false.
  void propagatePoison(Operation *op,
                       Formula defined = Formula::constant(true));
  Formula conjoinIfSmall(Formula kept, Formula added);
  bool spreadUndef(Operation *op);
  static bool isNeverPoison(Value value);

  // EncodeShapes.cpp
  bool encodeShape(Operation *op);
  bool encodeSize(Operation *op);
  void bindShape(Value value, ArrayRef<OpFoldResult> sizes);
  void copyShape(Value value, Value source);
  Term unknownSize();

  // EncodeValueBounds.cpp
  void encodeValueBounds(Operation *op);
  Term applyValueBounds(Value result, std::optional<int64_t> dimension,
                        Formula &defined);

  Theory &theory;
  BitVectors bits;
  Layout &layout;
  DenseMap<Value, Value> leaders;
  /// These have only leaders as keys.
  DenseMap<Value, Term> terms;
  DenseMap<Value, Shape> shapes;
  DenseMap<Value, Formula> definedness;
  /// The object that each pointer is based on.
  DenseMap<Value, Object> objects;
  /// Values that may differ from one use to the next.
  DenseSet<Value> undefs;
  std::map<SmallVector<const void *>, Operation *> firstOps;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_ENCODER_H
