//===- ObjectBuilder.cpp - Code that works on native objects --------------===//

#include "ObjectBuilder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::pare::rc;

/// Enough to give the expected arm the registers, and leave the other one warm.
static constexpr int32_t kExpectedOdds = 16;

ObjectBuilder::ObjectBuilder(OpBuilder &builder, Operation *op,
                             const LLVMTypeConverter &converter,
                             Layouts &layouts, RCLoweringOptions options)
    : builder(builder), op(op), module(SymbolTable::getNearestSymbolTable(op)),
      loc(op->getLoc()), converter(converter), layouts(layouts),
      options(options), indexType(converter.getIndexType()),
      pointerType(LLVM::LLVMPointerType::get(op->getContext())) {}

/// Tells LLVM what a function of the runtime leaves alone.
static void describe(LLVM::LLVMFuncOp function) {
  Builder builder(function);
  StringRef name = function.getName();
  function.setNoUnwind(name != "pare_rc_allocate" && name != "pare_rc_reserve");
  using enum LLVM::ModRefInfo;
  if (name == "pare_rc_compare") {
    function.setWillReturn(true);
    function.setMemoryEffectsAttr(builder.getAttr<LLVM::MemoryEffectsAttr>(
        /*other=*/NoModRef, /*argMem=*/Ref, NoModRef, NoModRef, NoModRef,
        NoModRef));
  }
  if (name.starts_with("mi_malloc") || name == "pare_rc_allocate" ||
      name == "pare_rc_unshare" || name == "pare_rc_grow") {
    function.setResultAttr(0, LLVM::LLVMDialect::getNoAliasAttrName(),
                           builder.getUnitAttr());
    function.setResultAttr(0, LLVM::LLVMDialect::getAlignAttrName(),
                           builder.getI64IntegerAttr(kWordSize));
  }
  if (name.contains("_fail_"))
    function.setPassthroughAttr(builder.getStrArrayAttr({"cold", "noreturn"}));
  if (!name.starts_with("mi_"))
    return;
  function.setWillReturn(true);
  function.setMemoryEffectsAttr(builder.getAttr<LLVM::MemoryEffectsAttr>(
      /*other=*/NoModRef, /*argMem=*/ModRef, /*inaccessibleMem=*/ModRef,
      /*errnoMem=*/ModRef, NoModRef, NoModRef));
  // The library is shared, and a stub would cost a jump for each object.
  function.setPassthroughAttr(builder.getStrArrayAttr({"nonlazybind"}));
}

Value ObjectBuilder::call(const Twine &spelling, Type resultType,
                          ValueRange arguments, BodyBuilder buildBody) {
  std::string name = spelling.str();
  auto type = LLVM::LLVMFunctionType::get(
      resultType ? resultType : LLVM::LLVMVoidType::get(op->getContext()),
      llvm::to_vector(arguments.getTypes()));
  Operation *symbol = SymbolTable::lookupSymbolIn(module, name);
  if (!symbol) {
    // At the top of the module, the next lookup finds it at once.
    auto top = OpBuilder::atBlockBegin(&module->getRegion(0).front());
    auto function = LLVM::LLVMFuncOp::create(top, module->getLoc(), name, type);
    if (buildBody)
      define(function, buildBody);
    else
      describe(function);
  } else if (auto function = dyn_cast<LLVM::LLVMFuncOp>(symbol);
             !function || function.getFunctionType() != type) {
    status = symbol->emitOpError("has a name that the lowering of '")
             << op->getName() << "' needs";
  }
  return LLVM::CallOp::create(builder, loc, type, name, arguments).getResult();
}

void ObjectBuilder::define(LLVM::LLVMFuncOp function, BodyBuilder buildBody) {
  function.setLinkage(LLVM::Linkage::Internal);
  function.setAlwaysInline(true);
  OpBuilder bodyBuilder(function);
  Block *entry = function.addEntryBlock(bodyBuilder);
  bodyBuilder.setInsertionPointToEnd(entry);
  ObjectBuilder body(bodyBuilder, op, converter, layouts, options);
  body.loc = function.getLoc();
  Value result = buildBody(body, entry->getArguments());
  LLVM::ReturnOp::create(bodyBuilder, body.loc, result);
  if (failed(body.status))
    status = failure();
}

Block *ObjectBuilder::addBlock() {
  return &builder.getBlock()->getParent()->emplaceBlock();
}

Value ObjectBuilder::choose(Value condition, ArmBuilder ifTrue,
                            ArmBuilder ifFalse, std::optional<bool> expected) {
  std::pair<Block *, ArmBuilder> arms[] = {{addBlock(), ifTrue},
                                           {addBlock(), ifFalse}};
  Block *join = addBlock();
  auto branch = LLVM::CondBrOp::create(builder, loc, condition, arms[0].first,
                                       arms[1].first);
  if (expected)
    branch.setWeights(
        {*expected ? kExpectedOdds : 1, *expected ? 1 : kExpectedOdds});
  for (auto [block, build] : arms) {
    builder.setInsertionPointToEnd(block);
    Value result = build ? build() : nullptr;
    if (result && join->getNumArguments() == 0)
      join->addArgument(result.getType(), loc);
    LLVM::BrOp::create(builder, loc, result ? ValueRange(result) : ValueRange(),
                       join);
  }
  builder.setInsertionPointToEnd(join);
  return join->getNumArguments() != 0 ? join->getArgument(0) : nullptr;
}

Value ObjectBuilder::getAddress(Value object, int32_t offset) {
  return LLVM::GEPOp::create(builder, loc, pointerType, builder.getI8Type(),
                             object, ArrayRef<LLVM::GEPArg>{offset},
                             LLVM::GEPNoWrapFlags::inbounds);
}

Value ObjectBuilder::createSlot(unsigned size) {
  OpBuilder::InsertionGuard guard(builder);
  if (auto function = op->getParentOfType<FunctionOpInterface>())
    builder.setInsertionPointToStart(&function.front());
  return LLVM::AllocaOp::create(builder, loc, pointerType, builder.getI8Type(),
                                getIndex(size), kWordSize);
}

SmallVector<Value> ObjectBuilder::getSourcePosition() {
  auto source = loc->findInstanceOf<FileLineColRange>();
  std::string file = source ? source.getFilename().str() : "";
  std::string name = "pare_rc_file_" + llvm::utohexstr(llvm::xxh3_64bits(file));
  if (!SymbolTable::lookupSymbolIn(module, name)) {
    file += '\0';
    auto top = OpBuilder::atBlockBegin(&module->getRegion(0).front());
    LLVM::GlobalOp::create(
        top, module->getLoc(),
        LLVM::LLVMArrayType::get(top.getI8Type(), file.size()),
        /*isConstant=*/true, LLVM::Linkage::Private, name,
        top.getStringAttr(file));
  }
  return {LLVM::AddressOfOp::create(builder, loc, pointerType, name),
          getInteger(32, source ? source.getStartLine() : 0),
          getInteger(32, source ? source.getStartColumn() : 0)};
}

Value ObjectBuilder::compare(LLVM::ICmpPredicate predicate, Value lhs,
                             int64_t rhs) {
  return LLVM::ICmpOp::create(
      builder, loc, predicate, lhs,
      getInteger(lhs.getType().getIntOrFloatBitWidth(), rhs));
}

Value ObjectBuilder::getInteger(unsigned width, int64_t value) {
  return LLVM::ConstantOp::create(
      builder, loc, builder.getIntegerType(width),
      APInt(width, value, /*isSigned=*/true, /*implicitTrunc=*/true));
}

Value ObjectBuilder::getIndex(int64_t value) {
  return getInteger(indexType.getIntOrFloatBitWidth(), value);
}

Value ObjectBuilder::getNull() {
  return LLVM::ZeroOp::create(builder, loc, pointerType);
}

Value ObjectBuilder::isNull(Value pointer) {
  return LLVM::ICmpOp::create(builder, loc, LLVM::ICmpPredicate::eq, pointer,
                              getNull());
}
