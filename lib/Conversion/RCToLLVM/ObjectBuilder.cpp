//===- ObjectBuilder.cpp - Code that works on counted arrays --------------===//

#include "ObjectBuilder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::pare::rc;
using LLVM::ICmpPredicate;

// An array is a count, a length and the elements. Offsets are in words.
static constexpr int32_t kLengthOffset = 1;
static constexpr int32_t kElementsOffset = 2;

ObjectBuilder::ObjectBuilder(OpBuilder &builder, Operation *op, Type indexType,
                             bool countEvents)
    : builder(builder), op(op), module(SymbolTable::getNearestSymbolTable(op)),
      loc(op->getLoc()), indexType(indexType),
      pointerType(LLVM::LLVMPointerType::get(op->getContext())),
      countEvents(countEvents) {}

Value ObjectBuilder::createArray(Value length, Value filler) {
  count(Event::Allocation);
  SmallVector<Value> arguments = {length, getSize(filler.getType())};
  arguments.append(getSourcePosition());
  Value array = call("pare_rc_allocate", pointerType, arguments);
  call(llvm::formatv("pare_rc_fill_{0}", filler.getType()).str(), {},
       {getElements(array), length, filler},
       [](ObjectBuilder &body, ValueRange parameters) {
         body.fill(parameters[0], parameters[1], parameters[2]);
       });
  return array;
}

void ObjectBuilder::fill(Value elements, Value length, Value filler) {
  Block *test = addBlock();
  Block *store = addBlock();
  Block *done = addBlock();
  Value index = test->addArgument(indexType, loc);
  LLVM::BrOp::create(builder, loc, getIndex(0), test);

  builder.setInsertionPointToEnd(test);
  Value more =
      LLVM::ICmpOp::create(builder, loc, ICmpPredicate::slt, index, length);
  LLVM::CondBrOp::create(builder, loc, more, store, done);

  builder.setInsertionPointToEnd(store);
  Value address =
      LLVM::GEPOp::create(builder, loc, pointerType, filler.getType(), elements,
                          ValueRange{index}, LLVM::GEPNoWrapFlags::inbounds);
  LLVM::StoreOp::create(builder, loc, filler, address);
  Value next = LLVM::AddOp::create(builder, loc, index, getIndex(1));
  LLVM::BrOp::create(builder, loc, next, test);

  builder.setInsertionPointToEnd(done);
  LLVM::ReturnOp::create(builder, loc, ValueRange());
}

void ObjectBuilder::retain(Value object) {
  count(Event::Retain);
  Value before = LLVM::LoadOp::create(builder, loc, indexType, object);
  Value after = LLVM::AddOp::create(builder, loc, before, getIndex(1));
  LLVM::StoreOp::create(builder, loc, after, object);
}

void ObjectBuilder::release(Value object) {
  count(Event::Release);
  auto buildBody = [](ObjectBuilder &body, ValueRange parameters) {
    OpBuilder &b = body.builder;
    Block *last = body.addBlock();
    Block *shared = body.addBlock();
    Value self = parameters[0];
    Value before = LLVM::LoadOp::create(b, body.loc, body.indexType, self);
    LLVM::CondBrOp::create(
        b, body.loc, body.compare(ICmpPredicate::eq, before, 1), last, shared);

    b.setInsertionPointToEnd(last);
    body.call("pare_rc_destroy", {}, self);
    LLVM::ReturnOp::create(b, body.loc, ValueRange());

    b.setInsertionPointToEnd(shared);
    Value after = LLVM::SubOp::create(b, body.loc, before, body.getIndex(1));
    LLVM::StoreOp::create(b, body.loc, after, self);
    LLVM::ReturnOp::create(b, body.loc, ValueRange());
  };
  call("pare_rc_inline_release", {}, object, buildBody);
}

Value ObjectBuilder::makeUnique(Value array, Type elementType) {
  auto buildBody = [](ObjectBuilder &body, ValueRange parameters) {
    OpBuilder &b = body.builder;
    Block *unique = body.addBlock();
    Block *shared = body.addBlock();
    Value self = parameters[0];
    Value holders = LLVM::LoadOp::create(b, body.loc, body.indexType, self);
    LLVM::CondBrOp::create(b, body.loc,
                           body.compare(ICmpPredicate::eq, holders, 1), unique,
                           shared);

    b.setInsertionPointToEnd(unique);
    LLVM::ReturnOp::create(b, body.loc, self);

    b.setInsertionPointToEnd(shared);
    body.count(Event::Allocation);
    Value copy = body.call("pare_rc_unshare", body.pointerType, parameters);
    LLVM::ReturnOp::create(b, body.loc, copy);
  };
  SmallVector<Value> arguments = {array, getSize(elementType)};
  arguments.append(getSourcePosition());
  return call("pare_rc_inline_unique", pointerType, arguments, buildBody);
}

Value ObjectBuilder::getLength(Value array) {
  Value length = LLVM::LoadOp::create(builder, loc, indexType,
                                      getField(array, kLengthOffset));
  LLVM::AssumeOp::create(builder, loc, compare(ICmpPredicate::sge, length, 0));
  return length;
}

Value ObjectBuilder::getElements(Value array) {
  return getField(array, kElementsOffset);
}

Value ObjectBuilder::getIndex(int64_t value) {
  return LLVM::ConstantOp::create(builder, loc, indexType, value);
}

Value ObjectBuilder::call(StringRef name, Type resultType, ValueRange arguments,
                          BodyBuilder buildBody) {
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
    else if (resultType)
      function.setResultAttr(0, LLVM::LLVMDialect::getNoAliasAttrName(),
                             top.getUnitAttr());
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
  ObjectBuilder body(bodyBuilder, op, indexType, countEvents);
  body.loc = function.getLoc();
  buildBody(body, entry->getArguments());
  if (failed(body.status))
    status = failure();
}

Block *ObjectBuilder::addBlock() {
  return &builder.getBlock()->getParent()->emplaceBlock();
}

void ObjectBuilder::count(Event event) {
  if (countEvents)
    call("pare_rc_count", {}, getInt32(llvm::to_underlying(event)));
}

Value ObjectBuilder::getField(Value object, int32_t index) {
  return LLVM::GEPOp::create(builder, loc, pointerType, indexType, object,
                             ArrayRef<LLVM::GEPArg>{index},
                             LLVM::GEPNoWrapFlags::inbounds);
}

Value ObjectBuilder::getSize(Type elementType) {
  Value null = LLVM::ZeroOp::create(builder, loc, pointerType);
  Value second = LLVM::GEPOp::create(builder, loc, pointerType, elementType,
                                     null, ArrayRef<LLVM::GEPArg>{1});
  return LLVM::PtrToIntOp::create(builder, loc, indexType, second);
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
          getInt32(source ? source.getStartLine() : 0),
          getInt32(source ? source.getStartColumn() : 0)};
}

Value ObjectBuilder::compare(ICmpPredicate predicate, Value lhs, int64_t rhs) {
  return LLVM::ICmpOp::create(builder, loc, predicate, lhs, getIndex(rhs));
}

Value ObjectBuilder::getInt32(uint32_t value) {
  return LLVM::ConstantOp::create(builder, loc, builder.getI32Type(),
                                  APInt(32, value));
}
