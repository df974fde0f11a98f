//===- Narrow.cpp - Indices of 32 bits ------------------------------------===//
//
// A GPU's registers have 32 bits. Two facts let indices do with one each:
//
// - The low bits of a sum or a product follow from those of its operands. So
//   any place in a buffer of under 2^31 elements can be computed in 32 bits.
// - An index is *small* if it is bounded by a modest multiple of the greatest
//   index that the kernel takes from the host. The host tests that this bound
//   fits, so small indices can also be compared and divided in 32 bits.
//
//===----------------------------------------------------------------------===//

#include "Narrow.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::kernel;

namespace {
/// |index| <= factor * limit + constant, where the host tests the limit.
struct Magnitude {
  double factor = 0;
  double constant = 0;
  bool isNonNegative = false;

  /// The host keeps the first term within `kMaxProduct`.
  static constexpr double kMaxProduct = 0x1p30;
  bool isSmall() const { return factor <= 64 && constant <= 0x1p29; }

  Magnitude operator+(const Magnitude &other) const {
    return {factor + other.factor, constant + other.constant,
            isNonNegative && other.isNonNegative};
  }
  Magnitude join(const Magnitude &other) const {
    return {std::max(factor, other.factor), std::max(constant, other.constant),
            isNonNegative && other.isNonNegative};
  }
};

class Narrower {
public:
  Narrower(KernelBuilder &builder, IndexBuilder &host, ArrayRef<int64_t> tiles)
      : builder(builder), host(host), tiles(tiles), i32(builder.getI32Type()) {}

  Value run(ValueRange extents);

private:
  std::optional<Magnitude> getMagnitude(Value index) const;
  std::optional<Magnitude> inferMagnitude(Operation *op) const;
  void setMagnitude(Value index, const Magnitude &magnitude);
  bool areSmall(ValueRange values) const;
  Value getLowBits(Value index);
  Value widen(Value narrow);
  void narrowArithmetic(Operation *op);
  void narrowLoop(scf::ForOp loop);
  template <typename AccessOp>
  void narrowAccess(AccessOp access);
  bool isOfHost(Value value) const {
    return !builder.getKernel().getBody().isAncestor(value.getParentRegion());
  }

  /// A buffer of the device, as one row.
  struct FlatBuffer {
    Value elements;
    SmallVector<Value> sizes;
  };
  const FlatBuffer &flatten(Value buffer);

  KernelBuilder &builder;
  IndexBuilder &host;
  ArrayRef<int64_t> tiles;
  Type i32;
  DenseMap<Value, Magnitude> magnitudes;
  DenseMap<Value, Value> lowBits;
  DenseMap<Value, FlatBuffer> flatBuffers;
  SmallVector<Value> tests;
  double greatestFactor = 1;
};
} // namespace

std::optional<Magnitude> Narrower::getMagnitude(Value index) const {
  if (!index.getType().isIndex())
    return std::nullopt;
  if (std::optional<int64_t> constant = getConstantIntValue(index)) {
    Magnitude magnitude{0, std::abs(static_cast<double>(*constant)),
                        *constant >= 0};
    return magnitude.isSmall() ? std::optional(magnitude) : std::nullopt;
  }
  if (isOfHost(index))
    return Magnitude{1};
  auto found = magnitudes.find(index);
  return found == magnitudes.end() ? std::nullopt
                                   : std::optional(found->second);
}

bool Narrower::areSmall(ValueRange values) const {
  return llvm::all_of(values, [&](Value value) {
    return !value.getType().isIndex() || getMagnitude(value);
  });
}

void Narrower::setMagnitude(Value index, const Magnitude &magnitude) {
  magnitudes[index] = magnitude;
  greatestFactor = std::max(greatestFactor, magnitude.factor);
}

std::optional<Magnitude> Narrower::inferMagnitude(Operation *op) const {
  using Result = std::optional<Magnitude>;
  if (!areSmall(op->getOperands()))
    return std::nullopt;
  auto operand = [&](unsigned number) {
    return getMagnitude(op->getOperand(number)).value_or(Magnitude());
  };
  auto ifNonNegative = [&](const Magnitude &result) -> Result {
    if (operand(0).isNonNegative && operand(1).isNonNegative)
      return result;
    return std::nullopt;
  };
  Result result =
      llvm::TypeSwitch<Operation *, Result>(op)
          .Case([&](gpu::ThreadIdOp) {
            return Magnitude{0, static_cast<double>(builder.getNumThreads()),
                             true};
          })
          .Case<gpu::BlockIdOp, gpu::GridDimOp>([&](auto query) {
            auto axis = static_cast<size_t>(query.getDimension());
            double tile = axis < tiles.size() ? double(tiles[axis]) : 1;
            return Magnitude{1 / tile, 1, true};
          })
          .Case([&](arith::AddIOp) { return operand(0) + operand(1); })
          .Case([&](arith::SubIOp) {
            return operand(0) + operand(1) + Magnitude();
          })
          .Case([&](arith::MulIOp) -> Result {
            Magnitude lhs = operand(0), rhs = operand(1);
            if (lhs.factor > 0 && rhs.factor > 0)
              return std::nullopt;
            return Magnitude{lhs.factor * rhs.constant +
                                 lhs.constant * rhs.factor,
                             lhs.constant * rhs.constant,
                             lhs.isNonNegative && rhs.isNonNegative};
          })
          // Extending the sign keeps the unsigned order too.
          .Case<arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp, arith::MaxUIOp>(
              [&](auto) { return operand(0).join(operand(1)); })
          .Case([&](arith::SelectOp) { return operand(1).join(operand(2)); })
          .Case<arith::DivSIOp, arith::RemSIOp, arith::FloorDivSIOp,
                arith::CeilDivSIOp>(
              [&](auto) { return operand(0).join(operand(1)); })
          .Case([&](arith::DivUIOp) { return ifNonNegative(operand(0)); })
          .Case([&](arith::RemUIOp) { return ifNonNegative(operand(1)); })
          .Default(std::nullopt);
  return result && result->isSmall() ? result : std::nullopt;
}

Value Narrower::getLowBits(Value index) {
  if (!index.getType().isIndex())
    return index;
  if (Value known = lowBits.lookup(index))
    return known;
  return builder.createOrFold<arith::IndexCastOp>(i32, index);
}

Value Narrower::widen(Value narrow) {
  Value index =
      arith::IndexCastOp::create(builder, builder.getIndexType(), narrow);
  lowBits[index] = narrow;
  return index;
}

void Narrower::narrowArithmetic(Operation *op) {
  auto cloneNarrow = [&](Type type) {
    auto operands = llvm::map_to_vector(
        op->getOperands(), [&](Value value) { return getLowBits(value); });
    Operation *narrow = builder.clone(*op);
    narrow->setOperands(operands);
    narrow->getResult(0).setType(type);
    return narrow;
  };
  Value result = op->getResult(0);
  if (isa<arith::CmpIOp>(op) && op->getOperand(0).getType().isIndex() &&
      areSmall(op->getOperands()))
    return result.replaceAllUsesWith(
        cloneNarrow(result.getType())->getResult(0));
  if (!result.getType().isIndex())
    return;

  std::optional<Magnitude> magnitude = inferMagnitude(op);
  if (magnitude && op->getNumOperands() == 0)
    return setMagnitude(result, *magnitude);
  bool wraps = isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op);
  if (!magnitude && !wraps)
    return;
  Operation *narrow = cloneNarrow(i32);
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    narrow->setAttr(flagged.getIntegerOverflowAttrName(),
                    builder.getAttr<arith::IntegerOverflowFlagsAttr>(
                        magnitude ? arith::IntegerOverflowFlags::nsw
                                  : arith::IntegerOverflowFlags::none));
  if (!magnitude) {
    lowBits[result] = narrow->getResult(0);
    return;
  }
  Value wide = widen(narrow->getResult(0));
  setMagnitude(wide, *magnitude);
  result.replaceAllUsesWith(wide);
}

void Narrower::narrowLoop(scf::ForOp loop) {
  std::optional<Magnitude> lower = getMagnitude(loop.getLowerBound());
  std::optional<Magnitude> upper = getMagnitude(loop.getUpperBound());
  std::optional<Magnitude> step = getMagnitude(loop.getStep());
  if (!lower || !upper || !step || loop.getUnsignedCmp())
    return;
  Magnitude counter = lower->join(*upper + *step);
  if (!counter.isSmall())
    return;
  counter.isNonNegative = lower->isNonNegative;

  for (OpOperand &bound :
       loop->getOpOperands().take_front(loop.getNumControlOperands()))
    bound.set(getLowBits(bound.get()));
  Value narrow = loop.getInductionVar();
  narrow.setType(i32);
  builder.setInsertionPointToStart(loop.getBody());
  Value wide = widen(narrow);
  narrow.replaceAllUsesExcept(wide, wide.getDefiningOp());
  setMagnitude(wide, counter);
}

const Narrower::FlatBuffer &Narrower::flatten(Value buffer) {
  auto [entry, isNew] = flatBuffers.try_emplace(buffer);
  FlatBuffer &flat = entry->second;
  if (!isNew)
    return flat;
  auto type = cast<MemRefType>(buffer.getType());
  Value volume = host.index(1);
  for (int64_t dim : llvm::seq(type.getRank())) {
    flat.sizes.push_back(host.createOrFold<memref::DimOp>(buffer, dim));
    volume = host.mul(flat.sizes.back(), volume);
  }
  tests.push_back(host.atMost(volume, host.index(INT32_MAX)));
  flat.elements = buffer;
  if (type.getRank() > 1)
    flat.elements = memref::ReinterpretCastOp::create(
        host, MemRefType::get({ShapedType::kDynamic}, type.getElementType()),
        buffer, ValueRange(), volume, ValueRange(), ArrayRef<int64_t>{0},
        ArrayRef<int64_t>{ShapedType::kDynamic}, ArrayRef<int64_t>{1});
  return flat;
}

template <typename AccessOp>
void Narrower::narrowAccess(AccessOp access) {
  Value buffer = access.getMemRef();
  if (!isOfHost(buffer) || access.getIndices().empty())
    return;
  // The access is in bounds, so no step overflows.
  const FlatBuffer &flat = flatten(buffer);
  Value place = getLowBits(access.getIndices().front());
  for (auto [index, size] :
       llvm::drop_begin(llvm::zip_equal(access.getIndices(), flat.sizes))) {
    constexpr auto nsw = arith::IntegerOverflowFlags::nsw;
    place = arith::MulIOp::create(builder, place, getLowBits(size), nsw);
    place = arith::AddIOp::create(builder, place, getLowBits(index), nsw);
  }
  access.getMemrefMutable().assign(flat.elements);
  access.getIndicesMutable().assign(widen(place));
}

Value Narrower::run(ValueRange extents) {
  SmallVector<Operation *> ops;
  builder.getKernel().front().walk<WalkOrder::PreOrder>(
      [&](Operation *op) { ops.push_back(op); });
  SetVector<Value> limited(llvm::from_range, extents);
  for (Operation *op : ops) {
    builder.setInsertionPoint(op);
    builder.setLoc(op->getLoc());
    for (Value operand : op->getOperands())
      if (operand.getType().isIndex() && isOfHost(operand) &&
          !getConstantIntValue(operand))
        limited.insert(operand);
    llvm::TypeSwitch<Operation *>(op)
        .Case([&](scf::ForOp loop) { narrowLoop(loop); })
        .Case<memref::LoadOp, memref::StoreOp>(
            [&](auto access) { narrowAccess(access); })
        .Case([&](memref::DimOp dim) {
          if (isOfHost(dim.getSource()) && dim.getConstantIndex())
            dim.replaceAllUsesWith(
                flatten(dim.getSource()).sizes[*dim.getConstantIndex()]);
        })
        .Default([&](Operation *) {
          if (op->getNumResults() == 1 && op->getNumRegions() == 0)
            narrowArithmetic(op);
        });
  }

  auto limit = static_cast<int64_t>(Magnitude::kMaxProduct / greatestFactor);
  for (Value index : limited)
    tests.push_back(host.createOrFold<arith::CmpIOp>(
        arith::CmpIPredicate::ule, host.add(index, host.index(limit)),
        host.index(2 * limit)));
  return host.all(tests);
}

Value kernel::narrowIndices(KernelBuilder &builder, IndexBuilder &host,
                            ValueRange extents, ArrayRef<int64_t> tiles) {
  return Narrower(builder, host, tiles).run(extents);
}
