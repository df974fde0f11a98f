//===- Patterns.cpp - The lowering of each op -----------------------------===//

#include "Code.h"
#include "Foreign.h"
#include "ObjectBuilder.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

namespace {
using Results = SmallVector<Value>;

/// What the lowering of one op works with.
struct Lowering {
  Results lower(RetainOp op, RetainOp::Adaptor operands) {
    objects.retain({operands.getObject(), op.getObject().getType()});
    return {};
  }

  Results lower(ReleaseOp op, ReleaseOp::Adaptor operands) {
    objects.release({operands.getObject(), op.getObject().getType()});
    return {};
  }

  Results lower(ArrayNewOp op, ArrayNewOp::Adaptor operands) {
    return {
        objects.createArray(operands.getLength(),
                            {operands.getFiller(), op.getFiller().getType()})};
  }

  Results lower(ArrayLengthOp, ArrayLengthOp::Adaptor operands) {
    return {objects.getLength(operands.getArray())};
  }

  Results lower(ArrayViewOp op, ArrayViewOp::Adaptor operands) {
    return {describe(op.getView(), operands.getArray())};
  }

  Results lower(ArrayMutableViewOp op, ArrayMutableViewOp::Adaptor operands) {
    Value array = operands.getArray();
    if (!op.getUnshared())
      array =
          objects.makeUnique(array, op.getArray().getType().getElementType());
    return {array, describe(op.getView(), array)};
  }

  Results lower(ArrayGetOp op, ArrayGetOp::Adaptor operands) {
    return {objects.loadElement(objects.getElement(operands.getArray(),
                                                   operands.getIndex(),
                                                   op.getType()),
                                op.getType())};
  }

  Results lower(ArraySetOp op, ArraySetOp::Adaptor operands) {
    Type type = op.getElement().getType();
    Value array = objects.makeUnique(operands.getArray(), type);
    Value address = objects.getElement(array, operands.getIndex(), type);
    Value old = isNative(type) ? objects.loadElement(address, type) : Value();
    objects.storeElement(address, {operands.getElement(), type});
    if (old)
      objects.release({old, type});
    return {array};
  }

  Results lower(ArrayAppendOp op, ArrayAppendOp::Adaptor operands) {
    return {objects.append(operands.getArray(),
                           {operands.getElement(), op.getElement().getType()})};
  }

  Results lower(ArrayReserveOp op, ArrayReserveOp::Adaptor operands) {
    return {objects.reserve(operands.getArray(), operands.getCapacity(),
                            op.getType().getElementType())};
  }

  Results lower(ArrayTruncateOp op, ArrayTruncateOp::Adaptor operands) {
    return {objects.truncate(operands.getArray(), operands.getLength(),
                             op.getType().getElementType())};
  }

  Results lower(ArrayCopyOp op, ArrayCopyOp::Adaptor operands) {
    Type type = op.getType().getElementType();
    return {objects.copy(
        operands.getArray(), operands.getAt(),
        objects.getElement(operands.getSource(), operands.getFrom(), type),
        operands.getCount(), type)};
  }

  Results lower(ArrayCompareOp op, ArrayCompareOp::Adaptor operands) {
    Type type = op.getLhs().getType().getElementType();
    Value lhs =
        objects.getElement(operands.getLhs(), operands.getLhsFrom(), type);
    Value rhs =
        objects.getElement(operands.getRhs(), operands.getRhsFrom(), type);
    return {objects.compareRanges(lhs, operands.getLhsCount(), rhs,
                                  operands.getRhsCount(), type)};
  }

  Results lower(ConstantOp op, ConstantOp::Adaptor) {
    return {objects.getConstant(op.getValue(), op.getType().getElementType())};
  }

  Results lower(GlobalOp op, GlobalOp::Adaptor) {
    objects.defineGlobal(op);
    return {};
  }

  Results lower(GetGlobalOp op, GetGlobalOp::Adaptor) {
    return {objects.getGlobal(op.getGlobalAttr())};
  }

  Results lower(BoxOp op, BoxOp::Adaptor operands) {
    return {objects.box({operands.getContent(), op.getContent().getType()})};
  }

  Results lower(UnboxOp op, UnboxOp::Adaptor operands) {
    return {objects.unbox(operands.getBox(), op.getType())};
  }

  Results lower(KeepAliveOp, KeepAliveOp::Adaptor) { return {}; }

  Results lower(PlaceholderOp op, PlaceholderOp::Adaptor) {
    return {objects.createPlaceholder(op.getType())};
  }

  Results lower(AbandonOp op, AbandonOp::Adaptor operands) {
    Reference object = {operands.getObject(), op.getObject().getType()};
    if (auto context = dyn_cast<ContextType>(object.type))
      object = {fill(object.pointer, objects.createImmediate(0)),
                context.getElementType()};
    if (isa<TokenType>(object.type))
      objects.freeToken(object.pointer);
    else
      objects.abandon(object);
    return {};
  }

  Results lower(TypeOp, TypeOp::Adaptor) { return {}; }

  Results lower(ForgetOp, ForgetOp::Adaptor) { return {}; }

  Results lower(NewOp op, NewOp::Adaptor operands) {
    TypeOp declaration = layouts.getDeclaration(op.getType(), op);
    unsigned tag = declaration.getTag(op.getConstructor());
    if (isa<ValueType>(op.getType()))
      return {objects.createValue(op.getType(), tag, operands.getFields())};
    if (op.getFields().empty())
      return {objects.createImmediate(tag)};
    if (auto finalizer = op->getAttrOfType<FlatSymbolRefAttr>(kCodeAttrName))
      return {objects.createResource(op.getType(), tag, operands.getFields(),
                                     finalizer)};
    Layout layout = layouts.get(op.getType(), tag, op);
    if (op.getToken())
      return {objects.reuseRecord(operands.getToken(), layout, tag,
                                  operands.getFields(), op.getUnchanged())};
    return {objects.createRecord(layout, tag, operands.getFields(),
                                 op.getOnStack())};
  }

  Results lower(TagOp op, TagOp::Adaptor operands) {
    return {objects.getTag({operands.getObject(), op.getObject().getType()})};
  }

  Results lower(FieldOp op, FieldOp::Adaptor operands) {
    Layout::Field field = getLayout(op).fields[op.getPosition()];
    return {isa<ValueType>(op.getObject().getType())
                ? objects.extract(operands.getObject(), field)
                : objects.load(operands.getObject(), field)};
  }

  Results lower(UnpackOp op, UnpackOp::Adaptor operands) {
    Layout layout = getLayout(op);
    if (layout.fields.empty())
      return {};
    Value token =
        objects.unpack({operands.getObject(), op.getObject().getType()}, layout,
                       op.getPositions(), op.getToken() != nullptr);
    return token ? Results{token} : Results{};
  }

  Results lower(FreeOp, FreeOp::Adaptor operands) {
    objects.freeToken(operands.getToken());
    return {};
  }

  Results lower(ClosureOp op, ClosureOp::Adaptor operands) {
    auto code = op->getAttrOfType<FlatSymbolRefAttr>(kCodeAttrName);
    auto tailCode = op->getAttrOfType<FlatSymbolRefAttr>(kTailCodeAttrName);
    FunctionType type = getCodeType(op.getType());
    if (op.getCaptures().empty())
      return {tailCode ? objects.getStaticClosure(code, tailCode, op.getType())
                       : objects.getFunction(code, type, /*offset=*/1)};
    SmallVector<Value> fields(operands.getCaptures());
    if (tailCode)
      fields.insert(fields.begin(),
                    objects.getFunction(tailCode, type, /*offset=*/1));
    return {objects.createRecord(
        getClosureLayout(op, layouts), /*tag=*/tailCode ? 1 : 0, fields,
        op.getOnStack(), objects.getFunction(code, type))};
  }

  Results lower(ApplyOp op, ApplyOp::Adaptor operands) {
    Value code =
        createCast(builder, loc, getCodeType(op.getClosure().getType()),
                   objects.getCode(operands.getClosure()));
    SmallVector<Value> arguments = {operands.getClosure()};
    llvm::append_range(arguments, op.getArguments());
    return func::CallIndirectOp::create(builder, loc, code, arguments)
        .getResults();
  }

  Results lower(CellNewOp op, CellNewOp::Adaptor operands) {
    return {objects.createRecord(layouts.get(op.getContent().getType(), op),
                                 /*tag=*/0, operands.getContent(),
                                 op.getOnStack())};
  }

  Results lower(CellGetOp op, CellGetOp::Adaptor operands) {
    Value content = objects.load(operands.getCell(),
                                 layouts.get(op.getType(), op).fields[0]);
    objects.retain({content, op.getType()});
    return {content};
  }

  Results lower(CellSetOp op, CellSetOp::Adaptor operands) {
    Layout::Field field = layouts.get(op.getContent().getType(), op).fields[0];
    Value old = objects.load(operands.getCell(), field);
    objects.store(operands.getCell(), field, operands.getContent());
    if (op.getOld())
      return {old};
    objects.release({old, field.type});
    return {};
  }

  // A context is the address of the whole object, and that of its hole.

  Results lower(ContextEmptyOp op, ContextEmptyOp::Adaptor) {
    Value slot = objects.createSlot(kWordSize);
    Value context = LLVM::PoisonOp::create(builder, loc,
                                           converter.convertType(op.getType()));
    for (int64_t position : {0, 1})
      context =
          LLVM::InsertValueOp::create(builder, loc, context, slot, position);
    return {context};
  }

  Results lower(ContextExtendOp op, ContextExtendOp::Adaptor operands) {
    fillHole(operands.getStart(), operands.getObject());
    Value hole = objects.getAddress(
        operands.getObject(),
        static_cast<int32_t>(
            getLayout(op).fields[op.getPosition()].slots[0].offset));
    return {LLVM::InsertValueOp::create(builder, loc, operands.getStart(), hole,
                                        1)};
  }

  Results lower(ContextFillOp, ContextFillOp::Adaptor operands) {
    return {fill(operands.getStart(), operands.getObject())};
  }

  Value fill(Value context, Value object) {
    fillHole(context, object);
    return LLVM::LoadOp::create(
        builder, loc, pointerType(),
        LLVM::ExtractValueOp::create(builder, loc, context, 0));
  }

  void fillHole(Value context, Value object) {
    LLVM::StoreOp::create(
        builder, loc, object,
        LLVM::ExtractValueOp::create(builder, loc, context, 1));
  }

  template <typename Op>
  Layout getLayout(Op op) {
    return layouts.get(op.getObject().getType(), op.getConstructor(), op);
  }

  Type pointerType() { return builder.getType<LLVM::LLVMPointerType>(); }

  /// Builds the memref descriptor that stands for `view`.
  Value describe(Value view, Value array) {
    Value elements = objects.getElements(array);
    auto descriptor = MemRefDescriptor::poison(
        builder, loc, converter.convertType(view.getType()));
    descriptor.setAllocatedPtr(builder, loc, elements);
    descriptor.setAlignedPtr(builder, loc, elements);
    descriptor.setConstantOffset(builder, loc, 0);
    descriptor.setSize(builder, loc, 0, objects.getLength(array));
    descriptor.setConstantStride(builder, loc, 0, 1);
    return descriptor;
  }

  OpBuilder &builder;
  Location loc;
  const LLVMTypeConverter &converter;
  Layouts &layouts;
  ObjectBuilder objects;
};

template <typename SourceOp>
struct LowerOp : ConvertOpToLLVMPattern<SourceOp> {
  LowerOp(const LLVMTypeConverter &converter, RCLoweringOptions options)
      : ConvertOpToLLVMPattern<SourceOp>(converter), options(options) {}

  LogicalResult
  matchAndRewrite(SourceOp op, typename SourceOp::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (isForeign(op))
      return failure();
    if (!SymbolTable::getNearestSymbolTable(op))
      return rewriter.notifyMatchFailure(op, "no module to declare calls in");
    if (isImplicit(op))
      return op->emitOpError(
          "is in a function without counts; run --rc-insert first");
    Layouts layouts(options.symbols);
    const LLVMTypeConverter &converter = *this->getTypeConverter();
    if (!op->hasAttr(kCodeAttrName) && needsCode(op, layouts))
      return op->emitOpError("needs --convert-rc-to-llvm");
    Lowering lowering{rewriter, op.getLoc(), converter, layouts,
                      ObjectBuilder(rewriter, op, converter, layouts, options)};
    // These check for themselves, or have no object.
    if (!isa<RetainOp, ReleaseOp, UnpackOp, ArrayNewOp, ForgetOp, AbandonOp>(
            *op))
      for (auto [given, lowered] :
           llvm::zip_equal(op->getOperands(), adaptor.getOperands()))
        if (isNative(given.getType()) &&
            !given.template getDefiningOp<ub::PoisonOp>())
          lowering.objects.check({lowered, given.getType()});
    Results results = lowering.lower(op, adaptor);
    if (failed(lowering.objects.getStatus()))
      return failure();
    rewriter.replaceOp(op, results);
    return success();
  }

  RCLoweringOptions options;
};

struct LowerForeignOp : ConversionPattern {
  LowerForeignOp(const LLVMTypeConverter &converter)
      : ConversionPattern(converter, MatchAnyOpTypeTag(), /*benefit=*/1,
                          &converter.getContext()) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    if (!isForeign(op))
      return failure();
    return CallLowering(rewriter, /*symbols=*/nullptr).lower(op, operands);
  }
};
} // namespace

std::optional<Type> rc::convertType(Type type) {
  Type pointer = LLVM::LLVMPointerType::get(type.getContext());
  if (isa<ContextType>(type))
    return LLVM::LLVMStructType::getLiteral(type.getContext(),
                                            {pointer, pointer});
  return (isNative(type) && !isa<ValueType>(type)) || isa<TokenType>(type)
             ? std::optional(pointer)
             : std::nullopt;
}

template <typename... Ops>
static void addLowerings(const LLVMTypeConverter &converter,
                         RewritePatternSet &patterns,
                         RCLoweringOptions options) {
  patterns.add<LowerOp<Ops>...>(converter, options);
}

void pare::populateRCToLLVMConversionPatterns(LLVMTypeConverter &converter,
                                              RewritePatternSet &patterns,
                                              RCLoweringOptions options) {
  converter.addConversion(rc::convertType);
  addLowerings<RetainOp, ReleaseOp, ArrayNewOp, ArrayLengthOp, ArrayViewOp,
               ArrayMutableViewOp, ArrayGetOp, ArraySetOp, ArrayAppendOp,
               ArrayReserveOp, ArrayTruncateOp, ArrayCopyOp, ArrayCompareOp,
               ConstantOp, GlobalOp, GetGlobalOp, BoxOp, UnboxOp, KeepAliveOp,
               PlaceholderOp, AbandonOp, TypeOp, NewOp, TagOp, FieldOp,
               UnpackOp, FreeOp, ForgetOp, ClosureOp, ApplyOp, CellNewOp,
               CellGetOp, CellSetOp, ContextEmptyOp, ContextExtendOp,
               ContextFillOp>(converter, patterns, options);
  patterns.add<LowerForeignOp>(converter);
}
