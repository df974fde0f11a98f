//===- Delinearize.cpp - Flat buffers get their rows back -----------------===//
//
//   a[(i + 1) * n + j - 1]   =>   view[i + 1, j - 1], of sizes (size / n, n)
//
// The last subscript is multiplied out into terms. The invariant factors of
// those that vary are the strides, each of which must divide the one before.
// Both forms name the same element whatever wraps, but only subscripts that are
// within the sizes name different ones, so the model assumes that they are.
//
//===----------------------------------------------------------------------===//

#include "Carried.h"
#include "Draft.h"
#include "Nests.h"
#include "Normalize.h"

#include "Analysis/Polyhedral/IntegerOps.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/IRMapping.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// The most ops that are looked at in one subscript.
static constexpr unsigned kMaxOps = 96;
/// Subscripts that fit only shorter rows than this do so by accident.
static constexpr int64_t kShortestRow = 4;

namespace {
/// Invariant values, in no order.
using Factors = SmallVector<Value, 2>;

struct Term {
  int64_t coefficient = 1;
  Factors factors = {};
  /// Null in an invariant term.
  Value variable = nullptr;
};
using Terms = SmallVector<Term>;

/// Multiplies out one subscript.
class Expander {
public:
  explicit Expander(Loop body) : body(body) {}

  /// Adds the terms of `value` times `scale`, which has no variable.
  LogicalResult expand(Value value, Term scale);

  Terms terms;

private:
  void addFactors(Value value, Factors &factors);
  bool hasProduct(Value value);

  Loop body;
  int opsLeft = kMaxOps;
};

class Delinearizer {
public:
  Delinearizer(Operation *body, AffineNest &nest)
      : body(body), nest(nest), setup(body->getLoc(), body) {}

  void run(TypedValue<MemRefType> buffer, ArrayRef<Operation *> accesses,
           BufferNotes &notes);

private:
  bool findStrides(ArrayRef<Terms> subscripts);
  unsigned getLevel(const Term &term) const;
  Value emitTerm(ImplicitLocOpBuilder &builder, const Term &term,
                 const Term &divisor);
  bool mayBeWithin(Value subscript, Value size, Operation *access);
  SmallVector<Value> emitSubscripts(Operation *access, const Terms &terms);
  Value emitView(TypedValue<MemRefType> buffer, unsigned width,
                 BufferNotes &notes);

  Operation *body;
  AffineNest &nest;
  ImplicitLocOpBuilder setup;
  /// From the outermost to the innermost, which is one.
  Terms strides;
};
} // namespace

/// `factors` without `divisors`, if it has them all.
static std::optional<Factors> divide(Factors factors, const Factors &divisors) {
  for (Value divisor : divisors) {
    Value *found = llvm::find(factors, divisor);
    if (found == factors.end())
      return std::nullopt;
    factors.erase(found);
  }
  return factors;
}

static bool isProductOfUnknowns(Operation *op) {
  return classify(op).kind == IntegerOp::Mul && !getFactor(op->getOperand(0)) &&
         !getFactor(op->getOperand(1));
}

void Expander::addFactors(Value value, Factors &factors) {
  Operation *op = getArithmetic(value);
  if (--opsLeft > 0 && isProductOfUnknowns(op)) {
    addFactors(op->getOperand(0), factors);
    addFactors(op->getOperand(1), factors);
    return;
  }
  // Subscripts may compute with one size in several types.
  if (isa_and_present<arith::IndexCastOp, arith::ExtSIOp>(op) &&
      getModelledWidth(op->getOperand(0).getType()).has_value())
    value = op->getOperand(0);
  factors.push_back(value);
}

bool Expander::hasProduct(Value value) {
  Operation *op = getArithmetic(value);
  IntegerOp kind = classify(op).kind;
  return --opsLeft > 0 &&
         llvm::is_contained({IntegerOp::Add, IntegerOp::Sub, IntegerOp::Mul},
                            kind) &&
         (isProductOfUnknowns(op) || hasProduct(op->getOperand(0)) ||
          hasProduct(op->getOperand(1)));
}

LogicalResult Expander::expand(Value value, Term scale) {
  if (--opsLeft < 0 || std::abs(scale.coefficient) > kMaxFactor)
    return failure();
  if (std::optional<int64_t> constant = getFactor(value)) {
    scale.coefficient *= *constant;
    if (scale.coefficient != 0)
      terms.push_back(scale);
    return success();
  }
  Operation *op = getArithmetic(value);
  bool varies = body.defines(value);
  if (!varies && (isProductOfUnknowns(op) || !hasProduct(value))) {
    addFactors(value, scale.factors);
    terms.push_back(scale);
    return success();
  }

  IntegerOp kind = classify(op).kind;
  if (kind == IntegerOp::Add || kind == IntegerOp::Sub) {
    if (failed(expand(op->getOperand(0), scale)))
      return failure();
    scale.coefficient *= kind == IntegerOp::Add ? 1 : -1;
    return expand(op->getOperand(1), scale);
  }
  if (kind != IntegerOp::Mul) {
    scale.variable = value;
    terms.push_back(scale);
    return success();
  }
  Value rest = op->getOperand(0), factor = op->getOperand(1);
  if (getFactor(rest) || (body.defines(factor) && !getFactor(factor)))
    std::swap(rest, factor);
  if (std::optional<int64_t> constant = getFactor(factor))
    scale.coefficient *= *constant;
  else if (body.defines(factor))
    return failure();
  else
    addFactors(factor, scale.factors);
  return scale.coefficient == 0 ? success() : expand(rest, scale);
}

unsigned Delinearizer::getLevel(const Term &term) const {
  return llvm::find_if(strides,
                       [&](const Term &stride) {
                         return divide(term.factors, stride.factors);
                       }) -
         strides.begin();
}

bool Delinearizer::findStrides(ArrayRef<Terms> subscripts) {
  strides = {Term()};
  for (const Terms &terms : subscripts) {
    for (const Term &term : terms) {
      if (!term.variable)
        continue;
      Term *inner = &strides[getLevel(term)];
      if (inner->factors.size() == term.factors.size())
        continue;
      if (inner != strides.begin() && !divide(inner[-1].factors, term.factors))
        return false;
      strides.insert(inner, Term{1, term.factors});
    }
  }
  // In `(i * n + j) * 2`, a row has twice `n` elements.
  int64_t common = 0;
  for (unsigned level : llvm::seq(strides.size() - 1)) {
    for (const Terms &terms : subscripts)
      for (const Term &term : terms)
        if (getLevel(term) == level)
          common = std::gcd(common, term.coefficient);
    strides[level].coefficient = common;
  }
  return strides.size() > 1;
}

/// `term` over `divisor`, as an index.
Value Delinearizer::emitTerm(ImplicitLocOpBuilder &builder, const Term &term,
                             const Term &divisor) {
  Factors factors = divide(term.factors, divisor.factors).value_or(Factors());
  if (term.variable)
    factors.push_back(term.variable);
  Value product = arith::ConstantIndexOp::create(builder, 1);
  // The model takes a product of invariants only from outside.
  ImplicitLocOpBuilder &place = factors.size() > 1 ? setup : builder;
  for (auto [position, factor] : llvm::enumerate(factors)) {
    Value index = getValueOrCreateCastToIndexLike(place, place.getLoc(),
                                                  place.getIndexType(), factor);
    product =
        position == 0 ? index : arith::MulIOp::create(place, product, index);
  }
  return builder.createOrFold<arith::MulIOp>(
      product, arith::ConstantIndexOp::create(
                   builder, term.coefficient / divisor.coefficient));
}

bool Delinearizer::mayBeWithin(Value subscript, Value size, Operation *access) {
  std::optional<Integer> index = nest.getSigned(subscript);
  std::optional<Integer> end = nest.getSigned(size);
  if (!index || !end)
    return false;
  const Scope &scope = nest.getScope(access->getBlock());
  Assumptions assumptions(nest);
  assumptions.ruleOut(index->function.lt_set(nest.getContext().getConstant(0)),
                      scope);
  assumptions.ruleOut(index->function.ge_set(end->function), scope);
  assumptions.ruleOut(
      end->function.lt_set(nest.getContext().getConstant(kShortestRow)), scope);
  return !assumptions.exclude(scope);
}

/// Returns nothing if the guard could never pass.
SmallVector<Value> Delinearizer::emitSubscripts(Operation *access,
                                                const Terms &terms) {
  ImplicitLocOpBuilder builder(access->getLoc(), access);
  auto add = [&](Value lhs, Value rhs) {
    return builder.createOrFold<arith::AddIOp>(lhs, rhs);
  };
  SmallVector<Value> subscripts(strides.size(),
                                arith::ConstantIndexOp::create(builder, 0));
  for (const Term &term : terms) {
    unsigned level = getLevel(term);
    subscripts[level] =
        add(subscripts[level], emitTerm(builder, term, strides[level]));
  }

  // The terms of `i * n + n - 1 - j` do not tell which row the `n` is in.
  for (unsigned level = strides.size() - 1; level > 0; --level) {
    Value size = emitTerm(builder, strides[level - 1], strides[level]);
    auto tryBorrowing = [&](int64_t rows) {
      Value amount = arith::ConstantIndexOp::create(builder, rows);
      Value moved = add(subscripts[level],
                        builder.createOrFold<arith::MulIOp>(size, amount));
      if (!mayBeWithin(moved, size, access))
        return false;
      subscripts[level] = moved;
      subscripts[level - 1] =
          builder.createOrFold<arith::SubIOp>(subscripts[level - 1], amount);
      return true;
    };
    if (!tryBorrowing(0) && !tryBorrowing(1) && !tryBorrowing(-1))
      return {};
  }
  if (!nest.getSigned(subscripts.front()))
    return {};
  return subscripts;
}

Value Delinearizer::emitView(TypedValue<MemRefType> buffer, unsigned width,
                             BufferNotes &notes) {
  auto metadata = memref::ExtractStridedMetadataOp::create(setup, buffer);
  SmallVector<OpFoldResult> sizes = metadata.getConstifiedMixedSizes();
  SmallVector<OpFoldResult> steps = metadata.getConstifiedMixedStrides();
  size_t first = sizes.size() - 1;
  auto createIndex = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(setup, value);
  };

  // The view lies within the buffer, even where the guard fails, and within
  // what the subscripts can count without wrapping.
  Value count = arith::MinSIOp::create(setup, metadata.getSizes().back(),
                                       createIndex(llvm::maxIntN(width)));
  SmallVector<Value> shape;
  for (size_t level = strides.size() - 1; level > 0; --level) {
    Value size = arith::MaxSIOp::create(
        setup, emitTerm(setup, strides[level - 1], strides[level]),
        createIndex(0));
    shape.insert(shape.begin(), size);
    Value step = setup.createOrFold<arith::MulIOp>(
        size,
        getValueOrCreateConstantIndexOp(setup, setup.getLoc(), steps[first]));
    steps.insert(steps.begin() + first, step);
    count = arith::DivUIOp::create(
        setup, count, arith::MaxSIOp::create(setup, size, createIndex(1)));
  }
  shape.insert(shape.begin(), count);
  sizes.pop_back();
  llvm::append_range(sizes, shape);

  OpFoldResult offset = metadata.getConstifiedMixedOffset();
  auto getStatic = [](ArrayRef<OpFoldResult> numbers) {
    return decomposeMixedValues(numbers).first;
  };
  MemRefType::Builder type(buffer.getType());
  SmallVector<int64_t> staticSizes = getStatic(sizes);
  type.setShape(staticSizes);
  if (first > 0 || !buffer.getType().getLayout().isIdentity())
    type.setLayout(StridedLayoutAttr::get(
        setup.getContext(), getStatic(offset).front(), getStatic(steps)));
  else
    type.setLayout({});
  Value view = memref::ReinterpretCastOp::create(setup, MemRefType(type),
                                                 buffer, offset, sizes, steps);
  SmallVector<Value> assumed = notes.splitSizes.lookup(buffer);
  if (!assumed.empty())
    shape.insert(shape.begin(), assumed.begin(), assumed.end() - 1);
  notes.splitSizes[view] = shape;
  notes.delinearized.insert(view);
  return view;
}

void Delinearizer::run(TypedValue<MemRefType> buffer,
                       ArrayRef<Operation *> accesses, BufferNotes &notes) {
  unsigned width = IndexType::kInternalStorageBitWidth;
  SmallVector<Terms, 0> subscripts;
  for (Operation *access : accesses) {
    // A subscript that is small and not negative survives any extension.
    Value flat = access->getOperands().back();
    for (Operation *cast = getArithmetic(flat);
         classify(cast).kind == IntegerOp::Cast; cast = getArithmetic(flat)) {
      std::optional<unsigned> narrow =
          getModelledWidth(cast->getOperand(0).getType());
      if (!narrow || narrow > getModelledWidth(flat.getType()))
        break;
      width = std::min(width, *narrow);
      flat = cast->getOperand(0);
    }
    Expander expander(body);
    if (failed(expander.expand(flat, Term())))
      return;
    subscripts.push_back(std::move(expander.terms));
  }
  if (!findStrides(subscripts))
    return;

  SmallVector<SmallVector<Value>> parts;
  for (auto [access, terms] : llvm::zip_equal(accesses, subscripts))
    if (parts.emplace_back(emitSubscripts(access, terms)).empty())
      return;
  Value view = emitView(buffer, width, notes);
  for (auto [access, part] : llvm::zip_equal(accesses, parts)) {
    getBufferOperand(access).set(view);
    access->setOperands(access->getNumOperands() - 1, 1, part);
  }
}

void pare::expandProductMaps(Operation *root) {
  DenseSet<Value> products;
  IRMapping expanded;
  root->walk([&](Operation *op) {
    auto apply = dyn_cast<affine::AffineApplyOp>(op);
    if (!isProductOfUnknowns(op) &&
        !(apply && !apply.getMap().getResult(0).isPureAffine()) &&
        llvm::none_of(op->getOperands(),
                      [&](Value it) { return products.contains(it); }))
      return;
    products.insert_range(op->getResults());
    // What is computed from a division that may trap is no affine symbol.
    if (!apply || !isSafeToHoist(op))
      return;
    OpBuilder builder(op);
    auto operands = llvm::map_to_vector(op->getOperands(), [&](Value it) {
      return expanded.lookupOrDefault(it);
    });
    auto values = affine::expandAffineMap(builder, op->getLoc(), apply.getMap(),
                                          operands);
    if (!values)
      return;
    expanded.map(apply.getResult(), values->front());
    products.insert(values->front());
    // An affine op takes only what a map has computed.
    apply->replaceUsesWithIf(*values, [](OpOperand &use) {
      return !isa_and_present<affine::AffineDialect>(
          use.getOwner()->getDialect());
    });
  });
}

void pare::delinearize(Operation *body, IslContext &context,
                       BufferNotes &notes) {
  expandProductMaps(body);
  hoistInvariants(body);
  llvm::MapVector<Value, SmallVector<Operation *>> accesses;
  body->walk([&](Operation *op) {
    if (isLoad(op) || isStore(op))
      accesses[getBufferOperand(op).get()].push_back(op);
  });
  AffineNest nest(context, body);
  for (const auto &[value, ofBuffer] : accesses) {
    auto buffer = cast<TypedValue<MemRefType>>(value);
    if (buffer.getType().getRank() > 0 && buffer.getType().isStrided() &&
        !Loop(body).defines(buffer))
      Delinearizer(body, nest).run(buffer, ofBuffer, notes);
  }
  eraseDeadValues(body);
}
