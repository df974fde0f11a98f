//===- Promises.cpp - What attributes, accesses and interfaces assure -----===//

#include "Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "pare/Support/LLVMAttributes.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::proofs;

static DictionaryAttr getEntry(ArrayAttr lists, size_t position) {
  return lists && position < lists.size()
             ? dyn_cast<DictionaryAttr>(lists[position])
             : nullptr;
}

/// Attributes are spelt "llvm.range", and imported metadata just "range".
static Attribute find(DictionaryAttr promises, StringRef name) {
  if (!promises)
    return {};
  Attribute attribute = promises.get(("llvm." + name).str());
  return attribute ? attribute : promises.get(name);
}

Term Semantics::isInRange(Value value, DictionaryAttr promises) {
  Term bits = getScalar(value).bits;
  if (!getWidth(value.getType()))
    return terms.boolean(true);
  if (find(promises, "nonnull"))
    return terms.differ(bits, terms.constant(bits, 0));

  SmallVector<Term> ends, ranges;
  Attribute range = find(promises, "range");
  if (auto stated = dyn_cast_if_present<LLVM::ConstantRangeAttr>(range))
    ends = {getConstant(stated.getLower()).bits,
            getConstant(stated.getUpper()).bits};
  if (auto list = dyn_cast_if_present<ArrayAttr>(range))
    for (Attribute end : list)
      if (auto number = dyn_cast<IntegerAttr>(end))
        ends.push_back(getConstant(number.getValue()).bits);
  for (size_t i = 0; i + 1 < ends.size(); i += 2) {
    Term low = ends[i], high = ends[i + 1];
    if (low == high || low->width != bits->width || high->width != bits->width)
      return terms.boolean(true);
    ranges.push_back(compare("ult", terms.apply("bvsub", bits, low),
                             terms.apply("bvsub", high, low)));
  }
  return ranges.empty() ? terms.boolean(true) : terms.any(ranges);
}

Term Semantics::isNotUndefined(Value value, DictionaryAttr promises) {
  return find(promises, "noundef") ? terms.negate(getScalar(value).isPoison)
                                   : terms.boolean(true);
}

Term Semantics::receive(BlockArgument argument) {
  auto function =
      dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
  DictionaryAttr promises =
      function ? getEntry(function.getArgAttrsAttr(), argument.getArgNumber())
               : nullptr;
  Symbolic passed = get(argument);
  passed.front().isPoison = terms.any(
      {passed.front().isPoison, terms.negate(isInRange(argument, promises))});
  bind(argument, passed);
  return isNotUndefined(argument, promises);
}

/// A result outside its range is poison, whose bits may as well lie inside.
Term Semantics::keepsPromises(Operation *op) {
  SmallVector<Term> conditions;
  SmallVector<DictionaryAttr> ofResult = {
      op->getAttrOfType<DictionaryAttr>(carried::metadata)};
  if (auto call = dyn_cast<CallOpInterface>(op)) {
    ofResult.push_back(getEntry(call.getResAttrsAttr(), 0));
    for (auto [position, argument] : llvm::enumerate(call.getArgOperands()))
      conditions.push_back(
          isNotUndefined(argument, getEntry(call.getArgAttrsAttr(), position)));
  }
  for (Value result : op->getResults())
    for (DictionaryAttr promises : ofResult)
      conditions.append(
          {isInRange(result, promises), isNotUndefined(result, promises)});
  return terms.all(conditions);
}

/// The product of the arguments that `allocsize` names, if they are constants.
static std::optional<uint64_t> getAllocSize(LLVM::CallOp call) {
  Operation *callee =
      call.getCalleeAttr()
          ? SymbolTable::lookupNearestSymbolFrom(call, call.getCalleeAttr())
          : nullptr;
  for (Operation *holder : {call.getOperation(), callee}) {
    auto attrs = holder ? holder->getAttrOfType<DictionaryAttr>(carried::attrs)
                        : nullptr;
    auto packed = attrs ? attrs.getAs<IntegerAttr>("allocsize") : nullptr;
    if (!packed)
      continue;
    uint64_t size = 1, positions = packed.getValue().getLimitedValue();
    for (uint32_t position : {llvm::Hi_32(positions), llvm::Lo_32(positions)}) {
      if (position == UINT32_MAX)
        continue;
      APInt factor;
      if (position >= call.getArgOperands().size() ||
          !matchPattern(call.getArgOperands()[position],
                        m_ConstantInt(&factor)))
        return std::nullopt;
      size = llvm::SaturatingMultiply(size, factor.getLimitedValue());
    }
    return size;
  }
  return std::nullopt;
}

/// The bytes of the variable that `start` makes or names, if that is known.
std::optional<uint64_t> Semantics::getObjectSize(Operation *start) {
  if (auto call = dyn_cast_if_present<LLVM::CallOp>(start))
    return getAllocSize(call);
  Type type;
  APInt count(64, 1);
  if (auto alloca = dyn_cast_if_present<LLVM::AllocaOp>(start);
      alloca && matchPattern(alloca.getArraySize(), m_ConstantInt(&count)))
    type = alloca.getElemType();
  if (auto name = dyn_cast_if_present<LLVM::AddressOfOp>(start))
    if (auto global = SymbolTable::lookupNearestSymbolFrom<LLVM::GlobalOp>(
            start, name.getGlobalNameAttr());
        global && (global.getValueOrNull() || global.getInitializerBlock()) &&
        llvm::is_contained({LLVM::Linkage::External, LLVM::Linkage::Internal,
                            LLVM::Linkage::Private},
                           global.getLinkage()))
      type = global.getGlobalType();
  if (!type || layout.getTypeSize(type).isScalable())
    return std::nullopt;
  return llvm::SaturatingMultiply(getStride(type), count.getLimitedValue());
}

Term Semantics::isValidAccess(Value address, Type accessed) {
  auto [bits, isPoison] = getScalar(address);
  Value start = origins.lookup_or(address, address);
  std::optional<uint64_t> size = getObjectSize(start.getDefiningOp());
  if (!size || narrowing > 1)
    return terms.negate(isPoison);
  uint64_t touched = layout.getTypeSize(accessed).getKnownMinValue();
  if (touched > *size)
    return terms.boolean(false);
  Term offset = terms.apply("bvsub", bits, getScalar(start).bits);
  Term last = terms.constant(APInt(64, *size - touched)
                                 .truncUSat(std::min(bits->width, 64U))
                                 .zext(bits->width));
  return terms.all({terms.negate(isPoison), compare("ule", offset, last)});
}

//===----------------------------------------------------------------------===//
// Other dialects
//===----------------------------------------------------------------------===//

namespace {
struct DeclaredBounds : ValueBoundsConstraintSet {
  DeclaredBounds(ValueBoundsOpInterface op, Value result,
                 std::optional<int64_t> dimension)
      : ValueBoundsConstraintSet(op->getContext(),
                                 [](auto &&...) { return true; }) {
    insert(result, dimension, /*isSymbol=*/true, /*addToWorklist=*/false);
    if (dimension)
      op.populateBoundsForShapedValueDim(result, *dimension, *this);
    else
      op.populateBoundsForIndexValue(result, *this);
  }

  /// Calls `use` with each row, which ends in its constant.
  void forEachRow(function_ref<void(ArrayRef<int64_t>, bool isEquation)> use) {
    for (unsigned i = 0; i < cstr.getNumEqualities(); ++i)
      use(cstr.getEquality64(i), true);
    for (unsigned i = 0; i < cstr.getNumInequalities(); ++i)
      use(cstr.getInequality64(i), false);
  }

  /// A dimension below zero stands for the value itself.
  std::optional<std::pair<Value, int64_t>> getColumn(size_t column) {
    return column < positionToValueDim.size() ? positionToValueDim[column]
                                              : std::nullopt;
  }
};
} // namespace

/// The interface ignores wrap-around. So an equation is taken modulo 2^64, and
/// an inequality only if it is between the result and sizes.
Term Semantics::getDeclaredBounds(Operation *op) {
  if (!op->getName().hasInterface<ValueBoundsOpInterface>() ||
      isa<arith::ArithDialect>(op->getDialect()))
    return terms.boolean(true);
  SmallVector<Term> axioms;
  auto declare = [&](Value result, std::optional<int64_t> dimension) {
    DeclaredBounds bounds(cast<ValueBoundsOpInterface>(op), result, dimension);
    bounds.forEachRow([&](ArrayRef<int64_t> row, bool isEquation) {
      unsigned width = narrow(kIndexWidth) * (isEquation ? 1 : 3);
      auto widen = [&](Term bits) { return terms.resize(bits, width, true); };
      Term sum = widen(getIndex(row.back()).bits);
      for (auto [position, factor] : llvm::enumerate(row.drop_back())) {
        if (factor == 0)
          continue;
        auto column = bounds.getColumn(position);
        if (!column ||
            (column->first != result &&
             (!llvm::is_contained(op->getOperands(), column->first) ||
              (!isEquation && column->second < 0))))
          return;
        Symbolic parts = get(column->first);
        size_t part = std::max<int64_t>(column->second + 1, 0);
        if (part >= parts.size())
          return;
        sum = terms.apply("bvadd", sum,
                          terms.apply("bvmul", widen(parts[part].bits),
                                      terms.constant(sum, factor)));
      }
      Term holds =
          compare(isEquation ? "eq" : "sge", sum, terms.constant(sum, 0));
      axioms.push_back(terms.trust(terms.any(
          {isEquation ? terms.boolean(false) : getScalar(result).isPoison,
           holds})));
    });
  };
  for (Value result : op->getResults()) {
    if (result.getType().isIndex())
      declare(result, std::nullopt);
    if (isa<MemRefType, RankedTensorType>(result.getType()))
      for (auto [dimension, size] :
           llvm::enumerate(cast<ShapedType>(result.getType()).getShape()))
        if (ShapedType::isDynamic(size))
          declare(result, dimension);
  }
  return terms.all(axioms);
}
