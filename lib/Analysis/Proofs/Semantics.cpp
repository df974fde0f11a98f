//===- Semantics.cpp - Values, shapes, pointers and undefined behaviour ---===//

#include "Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Interfaces/Interfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::proofs;

static SmallVector<int64_t> getStatedSizes(Type type) {
  if (isa<rc::ArrayType>(type))
    return {ShapedType::kDynamic};
  if (isa<MemRefType, RankedTensorType>(type))
    return SmallVector<int64_t>(cast<ShapedType>(type).getShape());
  return {};
}

unsigned Semantics::narrow(unsigned width) const {
  return std::max(width / narrowing, std::min(width, 4U));
}

unsigned Semantics::getWidth(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  if (type.isIndex())
    return narrow(kIndexWidth);
  if (isa<LLVM::LLVMPointerType>(type))
    return narrow(layout.getTypeSizeInBits(type));
  return type.isInteger() ? narrow(type.getIntOrFloatBitWidth()) : 0;
}

/// A narrowed constant keeps its distance from zero or from a signed limit. One
/// that is far from all three could be anything.
Scalar Semantics::getConstant(const APInt &value) {
  unsigned width = narrow(value.getBitWidth());
  Term never = terms.boolean(false);
  if (value.isSignedIntN(width))
    return {terms.constant(value.trunc(width)), never};
  APInt distance = value - APInt::getSignedMinValue(value.getBitWidth());
  if (distance.isSignedIntN(width - 1))
    return {
        terms.constant(APInt::getSignedMinValue(width) + distance.trunc(width)),
        never};
  Term &large = largeConstants[value];
  if (!large)
    large = terms.variable("large", width, /*birth=*/0);
  return {large, never};
}

Symbolic Semantics::makeUnknown(Type type, size_t birth) {
  auto makeScalar = [&](Type scalarType) {
    Term bits = terms.variable("x", std::max(getWidth(scalarType), 1U), birth);
    return Scalar{bits, terms.variable("poison", 0, birth)};
  };
  Symbolic result = {makeScalar(type)};
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    for (Type field : record.getBody())
      result.push_back(makeScalar(field));
  unsigned width = narrow(kIndexWidth);
  for (int64_t size : getStatedSizes(type))
    result.push_back(
        ShapedType::isStatic(size)
            ? getIndex(size)
            : Scalar{terms.resize(terms.variable("size", width - 1, birth),
                                  width, /*isSigned=*/false),
                     terms.boolean(false)});
  return result;
}

Symbolic Semantics::get(Value value) {
  Symbolic &known = values[value];
  if (known.empty())
    known = makeUnknown(value.getType());
  return known;
}

Scalar Semantics::getScalar(OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return getScalar(value);
  return getIndex(cast<IntegerAttr>(cast<Attribute>(index)).getInt());
}

Term Semantics::is(Scalar condition, bool expected) {
  Term isSet = terms.isSet(condition.bits);
  return terms.all({terms.negate(condition.isPoison),
                    expected ? isSet : terms.negate(isSet)});
}

void Semantics::bindUnknownResults(Operation *op) {
  bool isFunction =
      (isMemoryEffectFree(op) || op->hasTrait<ImmutableRead>()) &&
      !isa<LLVM::UndefOp>(op) &&
      (op->getNumOperands() > 0 || op->hasTrait<OpTrait::ConstantLike>());
  if (!isFunction) {
    for (Value result : op->getResults())
      bind(result, makeUnknown(result.getType()));
    return;
  }
  size_t birth = 0;
  std::vector<const void *> key = {
      op->getName().getAsOpaquePointer(),
      op->getAttrDictionary().getAsOpaquePointer(),
      op->getPropertiesAsAttribute().getAsOpaquePointer()};
  for (Type type : op->getResultTypes())
    key.push_back(type.getAsOpaquePointer());
  for (Value operand : op->getOperands())
    for (auto [bits, isPoison] : get(operand)) {
      key.insert(key.end(), {bits, isPoison});
      birth = std::max({birth, bits->birth, isPoison->birth});
    }
  Operation *first = uninterpreted.try_emplace(key, op).first->second;
  for (auto [result, same] : llvm::zip(op->getResults(), first->getResults()))
    bind(result,
         first == op ? makeUnknown(result.getType(), birth) : get(same));
}

Term Semantics::execute(Operation *op) {
  Term declared = terms.boolean(true);
  if (auto offset = dyn_cast<LLVM::GEPOp>(op))
    origins.try_emplace(offset,
                        origins.lookup_or(offset.getBase(), offset.getBase()));
  if (op->getNumResults() > 0 && !executeAggregate(op) && !executeShaped(op)) {
    if (std::optional<Scalar> result = evaluateInteger(op)) {
      bind(op->getResult(0), {*result});
    } else {
      bindUnknownResults(op);
      declared = getDeclaredBounds(op);
    }
  }
  return terms.all({declared, getRequirement(op)});
}

/// A bad `arith` or `index` division only gives poison here. That is less than
/// is true, and it leaves its check a meaning if the division comes first.
Term Semantics::getRequirement(Operation *op) {
  if (OpOperand *asserted = getDeclaredAssertion(op))
    return is(getScalar(asserted->get()), true);
  if (isa<cf::AssertOp, LLVM::AssumeOp>(op))
    return is(getScalar(op->getOperand(0)), true);
  if (isa<LLVM::Trap, LLVM::UBSanTrap>(op))
    return terms.boolean(false);
  if (isa<LLVM::CallOp, LLVM::InvokeOp>(op))
    return keepsPromises(op);
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return terms.all({keepsPromises(op),
                      load.getVolatile_()
                          ? terms.boolean(true)
                          : isValidAccess(load.getAddr(), load.getType())});
  if (auto store = dyn_cast<LLVM::StoreOp>(op); store && !store.getVolatile_())
    return isValidAccess(store.getAddr(), store.getValue().getType());
  if (isa<LLVM::SDivOp, LLVM::SRemOp, LLVM::UDivOp, LLVM::URemOp>(op) &&
      getWidth(op->getResult(0).getType())) {
    Scalar lhs = getScalar(op->getOperand(0));
    Scalar rhs = getScalar(op->getOperand(1));
    bool isSigned = isa<LLVM::SDivOp, LLVM::SRemOp>(op);
    return terms.negate(
        terms.any({rhs.isPoison, isBadDivision(lhs.bits, rhs.bits, isSigned)}));
  }
  SmallVector<Term> faults;
  if (isa<memref::AllocOp, memref::AllocaOp, memref::ReallocOp, rc::ArrayNewOp,
          rc::ArrayAppendOp, rc::ArrayTruncateOp, rc::ArrayCopyOp>(op)) {
    Symbolic allocation = get(op->getResult(0));
    for (Scalar size : llvm::drop_begin(allocation))
      faults.append({size.isPoison, terms.isNegative(size.bits)});
  }
  return terms.negate(terms.any(faults));
}

bool Semantics::executeAggregate(Operation *op) {
  Value result = op->getResult(0);
  if (isa<arith::SelectOp, LLVM::SelectOp>(op) &&
      getWidth(op->getOperand(0).getType())) {
    Scalar condition = getScalar(op->getOperand(0));
    Term isSet = terms.isSet(condition.bits);
    Symbolic ifTrue = get(op->getOperand(1)), ifFalse = get(op->getOperand(2));
    Symbolic chosen;
    for (auto [first, second] : llvm::zip(ifTrue, ifFalse))
      chosen.push_back(
          {terms.choose(isSet, first.bits, second.bits),
           terms.any({condition.isPoison,
                      terms.choose(isSet, first.isPoison, second.isPoison)})});
    bind(result, chosen);
    return true;
  }
  if (isa<LLVM::FreezeOp>(op)) {
    Symbolic frozen = get(op->getOperand(0));
    for (Scalar &part : frozen)
      part = {terms.choose(part.isPoison,
                           terms.variable("frozen", part.bits->width),
                           part.bits),
              terms.boolean(false)};
    bind(result, frozen);
    return true;
  }
  if (auto extract = dyn_cast<LLVM::ExtractValueOp>(op);
      extract && isa<LLVM::LLVMStructType>(extract.getContainer().getType()) &&
      extract.getPosition().size() == 1 && getWidth(result.getType())) {
    bind(result, {get(extract.getContainer())[extract.getPosition()[0] + 1]});
    return true;
  }

  if (isa<arith::MulSIExtendedOp, arith::MulUIExtendedOp>(op) &&
      getWidth(result.getType())) {
    Scalar lhs = getScalar(op->getOperand(0));
    Scalar rhs = getScalar(op->getOperand(1));
    unsigned width = lhs.bits->width;
    auto widen = [&](Term bits) {
      return terms.resize(bits, 2 * width, isa<arith::MulSIExtendedOp>(op));
    };
    Term whole = terms.apply("bvmul", widen(lhs.bits), widen(rhs.bits));
    Term high = terms.apply("bvlshr", whole, terms.constant(whole, width));
    Term isPoison = terms.any({lhs.isPoison, rhs.isPoison});
    bind(result, {{terms.apply("bvmul", lhs.bits, rhs.bits), isPoison}});
    bind(op->getResult(1), {{terms.resize(high, width, false), isPoison}});
    return true;
  }

  bool isSigned = isa<LLVM::SAddWithOverflowOp, LLVM::SSubWithOverflowOp,
                      LLVM::SMulWithOverflowOp>(op);
  if ((!isSigned &&
       !isa<LLVM::UAddWithOverflowOp, LLVM::USubWithOverflowOp,
            LLVM::UMulWithOverflowOp, arith::AddUIExtendedOp>(op)) ||
      !getWidth(op->getOperand(0).getType()))
    return false;
  Scalar lhs = getScalar(op->getOperand(0)), rhs = getScalar(op->getOperand(1));
  StringRef function = getWrappingFunction(op);
  Term isPoison = terms.any({lhs.isPoison, rhs.isPoison});
  Scalar value{terms.apply(function, lhs.bits, rhs.bits), isPoison};
  Scalar flag{terms.toBit(wraps(function, lhs.bits, rhs.bits, isSigned)),
              isPoison};
  if (op->getNumResults() == 2) {
    bind(result, {value});
    bind(op->getResult(1), {flag});
  } else {
    bind(result, {flag, value, flag});
  }
  return true;
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

Scalar Semantics::getSize(Value shaped, Scalar dimension) {
  Symbolic sizes = get(shaped);
  Scalar size{terms.constant(dimension.bits, 0), terms.boolean(true)};
  for (auto [position, candidate] : llvm::enumerate(llvm::drop_begin(sizes))) {
    Term isAsked = terms.equal(
        dimension.bits,
        terms.constant(dimension.bits, static_cast<int64_t>(position)));
    size = {terms.choose(isAsked, candidate.bits, size.bits),
            terms.choose(isAsked, candidate.isPoison, size.isPoison)};
  }
  return {size.bits, terms.any({size.isPoison, dimension.isPoison})};
}

/// `sizes` has an entry either for each dimension or for each dynamic one.
void Semantics::bindSizes(Value shaped, ArrayRef<Scalar> sizes) {
  SmallVector<int64_t> stated = getStatedSizes(shaped.getType());
  Symbolic result = get(shaped);
  bool isComplete = sizes.size() == stated.size();
  for (auto [size, part] : llvm::zip(stated, llvm::drop_begin(result))) {
    if (sizes.empty())
      break;
    if (ShapedType::isDynamic(size))
      part = sizes.front();
    if (isComplete || ShapedType::isDynamic(size))
      sizes = sizes.drop_front();
  }
  bind(shaped, result);
}

bool Semantics::executeShaped(Operation *op) {
  Value result = op->getResult(0);
  auto bindAll = [&](ArrayRef<Scalar> sizes) {
    bindUnknownResults(op);
    bindSizes(result, sizes);
    return true;
  };
  auto sized = [&](Scalar size) { return bindAll(size); };
  auto sizedBy = [&](auto &&sizes) {
    return bindAll(
        llvm::map_to_vector(sizes, [&](auto size) { return getScalar(size); }));
  };
  auto add = [&](Scalar lhs, Scalar rhs) {
    return Scalar{terms.apply("bvadd", lhs.bits, rhs.bits),
                  terms.any({lhs.isPoison, rhs.isPoison})};
  };
  auto sizeOfOperand = [&](Value size, Scalar dimension) {
    bind(size, {getSize(op->getOperand(0), dimension)});
    return true;
  };
  return TypeSwitch<Operation *, bool>(op)
      .Case<memref::AllocOp, memref::AllocaOp>(
          [&](auto alloc) { return sizedBy(alloc.getDynamicSizes()); })
      .Case([&](memref::ReallocOp) {
        return sizedBy(op->getOperands().drop_front());
      })
      .Case([&](rc::ArrayNewOp) {
        return sizedBy(op->getOperands().take_front());
      })
      .Case([&](rc::ArrayTruncateOp) {
        return sizedBy(op->getOperands().drop_front());
      })
      .Case([&](rc::ConstantOp constant) {
        return sized(getIndex(constant.getLength()));
      })
      .Case([&](rc::ArrayAppendOp) {
        return sized(add(getSize(op->getOperand(0), getIndex(0)), getIndex(1)));
      })
      .Case([&](rc::ArrayCopyOp copy) {
        Scalar length = getSize(copy.getArray(), getIndex(0));
        Scalar end = add(getScalar(Value(copy.getAt())),
                         getScalar(Value(copy.getCount())));
        return sized({terms.choose(terms.less(length.bits, end.bits, false),
                                   end.bits, length.bits),
                      terms.any({length.isPoison, end.isPoison})});
      })
      .Case<memref::SubViewOp, memref::ViewOp>(
          [&](auto view) { return sizedBy(view.getSizes()); })
      .Case([&](memref::ReinterpretCastOp view) {
        return sizedBy(view.getMixedSizes());
      })
      .Case([&](memref::ExpandShapeOp view) {
        return sizedBy(view.getMixedOutputShape());
      })
      .Case<memref::AssumeAlignmentOp, memref::CastOp,
            memref::MemorySpaceCastOp, rc::ArrayViewOp, rc::ArrayMutableViewOp,
            rc::ArraySetOp, rc::ArrayReserveOp>([&](Operation *) {
        bindUnknownResults(op);
        Symbolic source = get(op->getOperand(0));
        for (Value view : op->getResults())
          bindSizes(view, ArrayRef(source).drop_front());
        return true;
      })
      .Case(
          [&](rc::ArrayLengthOp) { return sizeOfOperand(result, getIndex(0)); })
      .Case([&](DestinationStyleOpInterface update) {
        bindUnknownResults(op);
        for (OpResult updated : op->getResults())
          if (isa<RankedTensorType>(updated.getType())) {
            Symbolic source = get(update.getTiedOpOperand(updated)->get());
            bindSizes(updated, ArrayRef(source).drop_front());
          }
        return true;
      })
      .Case([&](ShapedDimOpInterface dim) {
        if (!getStatedSizes(dim.getShapedValue().getType()).empty()) {
          bind(result,
               {getSize(dim.getShapedValue(), getScalar(dim.getDimension()))});
          return true;
        }
        bindUnknownResults(op);
        Scalar size = getScalar(result);
        bind(result, {{size.bits, terms.any({size.isPoison,
                                             terms.isNegative(size.bits)})}});
        return true;
      })
      .Case([&](memref::ExtractStridedMetadataOp metadata) {
        bindUnknownResults(op);
        for (auto [position, size] : llvm::enumerate(metadata.getSizes()))
          sizeOfOperand(size, getIndex(static_cast<int64_t>(position)));
        return true;
      })
      .Default(false);
}

//===----------------------------------------------------------------------===//
// Pointers
//===----------------------------------------------------------------------===//

uint64_t Semantics::getStride(Type element) {
  return llvm::alignTo(layout.getTypeSize(element).getKnownMinValue(),
                       layout.getTypeABIAlignment(element));
}

/// Follows the LangRef's rules for `nusw` and `nuw`. Nothing is assumed about
/// allocated objects, so `inbounds` means no more than `nusw`.
std::optional<Scalar> Semantics::evaluateAddress(LLVM::GEPOp op) {
  Type type = op.getElemType();
  Type pointer = getElementTypeOrSelf(op.getType());
  if (layout.getTypeIndexBitwidth(pointer) !=
      layout.getTypeSizeInBits(pointer).getFixedValue())
    return std::nullopt;
  bool isSignedSafe =
      bitEnumContainsAll(op.getNoWrapFlags(), LLVM::GEPNoWrapFlags::nusw);
  bool isUnsignedSafe =
      bitEnumContainsAll(op.getNoWrapFlags(), LLVM::GEPNoWrapFlags::nuw);
  auto [address, isBasePoison] = getScalar(op.getBase());
  unsigned width = address->width;
  SmallVector<Term> faults = {isBasePoison};
  auto combine = [&](StringRef function, Term lhs, Term rhs) {
    if (isSignedSafe)
      faults.push_back(wraps(function, lhs, rhs, /*isSigned=*/true));
    if (isUnsignedSafe)
      faults.push_back(wraps(function, lhs, rhs, /*isSigned=*/false));
    return terms.apply(function, lhs, rhs);
  };
  auto getBytes = [&](uint64_t count) {
    return terms.resize(getIndex(static_cast<int64_t>(count)).bits, width,
                        /*isSigned=*/true);
  };

  Term total = nullptr;
  for (auto [position, index] : llvm::enumerate(op.getIndices())) {
    auto number = dyn_cast<IntegerAttr>(index);
    Term offset = nullptr;
    if (auto record = dyn_cast<LLVM::LLVMStructType>(type);
        record && position > 0) {
      uint64_t end = 0, start = 0;
      for (Type field : record.getBody().take_front(number.getInt() + 1)) {
        start = llvm::alignTo(
            end, record.isPacked() ? 1 : layout.getTypeABIAlignment(field));
        end = start + getStride(field);
        type = field;
      }
      offset = getBytes(start);
    } else {
      if (position > 0) {
        auto array = dyn_cast<LLVM::LLVMArrayType>(type);
        if (!array)
          return std::nullopt;
        type = array.getElementType();
      }
      if (layout.getTypeSize(type).isScalable())
        return std::nullopt;
      Scalar count =
          number ? getIndex(number.getInt()) : getScalar(cast<Value>(index));
      Term resized = terms.resize(count.bits, width, /*isSigned=*/true);
      faults.push_back(count.isPoison);
      for (bool isSigned : {true, false})
        if (count.bits->width > width &&
            (isSigned ? isSignedSafe : isUnsignedSafe))
          faults.push_back(terms.differ(
              count.bits, terms.resize(resized, count.bits->width, isSigned)));
      offset = combine("bvmul", resized, getBytes(getStride(type)));
    }

    total = total ? combine("bvadd", total, offset) : offset;
    Term next = terms.apply("bvadd", address, offset);
    Term falls = terms.less(next, address, /*isSigned=*/false);
    if (isSignedSafe)
      faults.push_back(terms.differ(falls, terms.isNegative(offset)));
    if (isUnsignedSafe)
      faults.push_back(falls);
    address = next;
  }
  return Scalar{address, terms.any(faults)};
}
