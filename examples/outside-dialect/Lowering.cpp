//===- Lowering.cpp - From tiny to upstream's dialects --------------------===//
//
// An array becomes a memref that holds its count, its length and its elements.
//
//===----------------------------------------------------------------------===//

#include "Tiny.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tiny;

static constexpr int64_t kCount = 0, kLength = 1, kElements = 2;

static MemRefType getBufferType(MLIRContext *context) {
  return MemRefType::get(ShapedType::kDynamic, IntegerType::get(context, 64));
}

namespace {
/// Writes what takes the place of one op, whose types are already lowered.
class Writer : ImplicitLocOpBuilder {
public:
  explicit Writer(Operation *op)
      : ImplicitLocOpBuilder(op->getLoc(), op), op(op) {}

  void replace();

private:
  Operation *write();
  Operation *writeNew(Value length);
  Operation *writeRelease();
  Operation *writeSaturatingSum();

  template <typename Op, typename... Arguments>
  Op make(Arguments &&...arguments) {
    return Op::create(*this, getLoc(), std::forward<Arguments>(arguments)...);
  }
  Value number(int64_t value, unsigned width = 64) {
    return make<arith::ConstantOp>(getIntegerAttr(
        getIntegerType(width), APInt(width, value, /*isSigned=*/true)));
  }
  Value slot(int64_t position) {
    return make<arith::ConstantIndexOp>(position);
  }
  Value elementSlot(Value index) {
    return make<arith::IndexCastOp>(
        getIndexType(), make<arith::AddIOp>(index, number(kElements)));
  }
  Operation *load(Value at) {
    return make<memref::LoadOp>(op->getOperand(0), at);
  }
  Value getCount() { return load(slot(kCount))->getResult(0); }
  Operation *addToCount(int64_t amount) {
    Value count = make<arith::AddIOp>(getCount(), number(amount));
    return make<memref::StoreOp>(count, op->getOperand(0), slot(kCount));
  }
  Operation *isCount(int64_t value) {
    Value count = getCount();
    return make<arith::CmpIOp>(arith::CmpIPredicate::eq, count, number(value));
  }
  /// An op with the operands, results and regions of the old one.
  template <typename Op>
  Operation *rename(ArrayRef<NamedAttribute> attributes = {}) {
    OperationState state(getLoc(), Op::getOperationName(), op->getOperands(),
                         op->getResultTypes(), attributes);
    for (Region &region : op->getRegions())
      state.addRegion()->takeBody(region);
    return OpBuilder::create(state);
  }

  Operation *op;
};

struct Lowering : PassWrapper<Lowering, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Lowering)

  StringRef getArgument() const override { return "lower-tiny"; }
  StringRef getDescription() const override {
    return "Lower tiny to upstream's dialects";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, cf::ControlFlowDialect,
                    func::FuncDialect, memref::MemRefDialect, scf::SCFDialect,
                    vector::VectorDialect>();
  }
  void runOnOperation() override;
};
} // namespace

Operation *Writer::writeNew(Value length) {
  Value size = elementSlot(length);
  auto array = make<memref::AllocOp>(getBufferType(getContext()), size);
  make<memref::StoreOp>(number(1), array, slot(kCount));
  make<memref::StoreOp>(length, array, slot(kLength));
  Value first = slot(kElements);
  auto loop = make<scf::ForOp>(first, size, slot(1));
  setInsertionPointToStart(loop.getBody());
  make<memref::StoreOp>(number(0), array, loop.getInductionVar());
  return array;
}

Operation *Writer::writeRelease() {
  addToCount(-1);
  auto ifLast = make<scf::IfOp>(isCount(0)->getResult(0), /*else=*/false);
  setInsertionPointToStart(ifLast.thenBlock());
  make<vector::PrintOp>(StringRef("destroyed\n"));
  make<memref::DeallocOp>(op->getOperand(0));
  return ifLast;
}

Operation *Writer::writeSaturatingSum() {
  Value lhs = make<arith::ExtSIOp>(getIntegerType(128), op->getOperand(0));
  Value rhs = make<arith::ExtSIOp>(getIntegerType(128), op->getOperand(1));
  Value sum = make<arith::AddIOp>(lhs, rhs);
  sum = make<arith::MinSIOp>(sum, number(INT64_MAX, 128));
  sum = make<arith::MaxSIOp>(sum, number(INT64_MIN, 128));
  return make<arith::TruncIOp>(getI64Type(), sum);
}

Operation *Writer::write() {
  ArrayRef<NamedAttribute> attributes = op->getAttrDictionary().getValue();
  return TypeSwitch<Operation *, Operation *>(op)
      .Case([&](FuncOp) { return rename<func::FuncOp>(attributes); })
      .Case([&](CallOp) { return rename<func::CallOp>(attributes); })
      .Case([&](ReturnOp) { return rename<func::ReturnOp>(); })
      .Case([&](IfOp) { return rename<scf::IfOp>(); })
      .Case([&](YieldOp) { return rename<scf::YieldOp>(); })
      .Case([&](ConstantOp) { return rename<arith::ConstantOp>(attributes); })
      .Case([&](AddOp sum) {
        return sum.getSaturating() ? writeSaturatingSum()
                                   : rename<arith::AddIOp>();
      })
      .Case([&](SubOp) { return rename<arith::SubIOp>(); })
      .Case([&](MulOp) { return rename<arith::MulIOp>(); })
      .Case([&](CompareOp) { return rename<arith::CmpIOp>(attributes); })
      .Case([&](AssertOp check) {
        return make<cf::AssertOp>(check.getCondition(), check.getMessage());
      })
      .Case([&](PrintOp) { return make<vector::PrintOp>(op->getOperand(0)); })
      .Case([&](NewOp made) { return writeNew(made.getLength()); })
      .Case([&](RetainOp) { return addToCount(1); })
      .Case<ReleaseOp, DropOp>([&](Operation *) { return writeRelease(); })
      .Case([&](IsUniqueOp) { return isCount(1); })
      .Case([&](LengthOp) { return load(slot(kLength)); })
      .Case([&](GetOp get) { return load(elementSlot(get.getIndex())); })
      .Case([&](SetOp set) {
        return make<memref::StoreOp>(set.getValue(), op->getOperand(0),
                                     elementSlot(set.getIndex()));
      });
}

void Writer::replace() {
  op->replaceAllUsesWith(write());
  op->erase();
}

void Lowering::runOnOperation() {
  AttrTypeReplacer types;
  types.addReplacement([](ArrayType array) -> Type {
    return getBufferType(array.getContext());
  });
  types.recursivelyReplaceElementsIn(getOperation(), /*replaceAttrs=*/true,
                                     /*replaceLocs=*/false,
                                     /*replaceTypes=*/true);
  getOperation().walk([](Operation *op) {
    if (isa_and_present<TinyDialect>(op->getDialect()))
      Writer(op).replace();
  });
}

std::unique_ptr<Pass> tiny::createLoweringPass() {
  return std::make_unique<Lowering>();
}
