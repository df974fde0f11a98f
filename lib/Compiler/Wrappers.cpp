//===- Wrappers.cpp - The C functions of a library ------------------------===//

#include "Library.h"
#include "Unwinding.h"

#include "llvm/IR/Module.h"

using namespace llvm;
namespace pare = mlir::pare;

/// `PareCallSize`.
static constexpr unsigned kCallSize = 128;

static Value *getSlotAddress(IRBuilder<> &builder, Value *value,
                             const pare::rc::Slot &slot) {
  return builder.CreateConstGEP1_32(builder.getInt8Ty(), value, slot.offset);
}

/// How many of the lowered function's parameters `passed` has become.
static unsigned countParts(const pare::Passed &passed) {
  if (isa<mlir::UnrankedMemRefType>(passed.type))
    return 2;
  auto buffer = dyn_cast<mlir::MemRefType>(passed.type);
  return buffer ? 3 + (2 * buffer.getRank()) : 1;
}

static bool goesByAddress(const pare::Passed &passed) {
  return isa<mlir::BaseMemRefType, pare::rc::ValueType>(passed.type);
}

static Type *getTypeInC(const pare::Passed &passed, Type *lowered) {
  if (auto integer = dyn_cast<mlir::IntegerType>(passed.type))
    return IntegerType::get(lowered->getContext(), pare::getWidthInC(integer));
  return goesByAddress(passed) ? PointerType::getUnqual(lowered->getContext())
                               : lowered;
}

/// Returns part `part` of the argument that C has `given`.
static Value *receive(IRBuilder<> &builder, const pare::Passed &passed,
                      Value *given, Type *type, unsigned part) {
  if (isa<mlir::BaseMemRefType>(passed.type))
    return builder.CreateLoad(
        type, builder.CreateConstGEP1_32(builder.getPtrTy(), given, part));
  if (passed.slots.empty())
    return type->isIntegerTy() ? builder.CreateTrunc(given, type) : given;
  Value *whole = PoisonValue::get(type);
  for (const pare::rc::Slot &slot : passed.slots)
    whole = builder.CreateInsertValue(
        whole,
        builder.CreateAlignedLoad(type->getStructElementType(slot.position),
                                  getSlotAddress(builder, given, slot),
                                  Align()),
        slot.position);
  return whole;
}

static void deliver(IRBuilder<> &builder, const pare::Passed &passed,
                    Value *result, Value *address) {
  for (const pare::rc::Slot &slot : passed.slots)
    builder.CreateAlignedStore(
        builder.CreateExtractValue(result, slot.position),
        getSlotAddress(builder, address, slot), Align());
  if (isa<mlir::IntegerType>(passed.type))
    result = builder.CreateIntCast(
        result, getTypeInC(passed, result->getType()),
        !passed.type.isInteger(1) && !passed.type.isUnsignedInteger());
  if (passed.slots.empty())
    builder.CreateStore(result, address);
}

static Value *loadElement(IRBuilder<> &builder, Value *pointers,
                          size_t position) {
  return builder.CreateLoad(
      builder.getPtrTy(),
      builder.CreateConstGEP1_64(builder.getPtrTy(), pointers, position));
}

/// Turns the parameters of a packed wrapper into those of one in a header.
static SmallVector<Value *> unpack(IRBuilder<> &builder, Function &wrapper,
                                   const pare::Export &exported,
                                   ArrayRef<Type *> types) {
  SmallVector<Value *> given;
  for (auto [position, passed] : enumerate(exported.parameters)) {
    Value *address = loadElement(builder, wrapper.getArg(0), position);
    given.push_back(goesByAddress(passed)
                        ? address
                        : builder.CreateLoad(types[position], address));
  }
  for (size_t position : seq(exported.results.size()))
    given.push_back(loadElement(builder, wrapper.getArg(1), position));
  given.push_back(wrapper.getArg(2));
  return given;
}

static void defineWrapper(Module &module, const pare::Export &exported,
                          bool isPacked) {
  IRBuilder<> builder(module.getContext());
  PointerType *pointer = builder.getPtrTy();
  Function *function = module.getFunction(exported.symbol);
  SmallVector<Type *> types;
  unsigned next = 0;
  for (const pare::Passed &passed : exported.parameters) {
    types.push_back(getTypeInC(passed, function->getArg(next)->getType()));
    next += countParts(passed);
  }
  types.append(exported.results.size() + 1, pointer);
  Function *wrapper = Function::Create(
      FunctionType::get(builder.getInt1Ty(),
                        isPacked ? SmallVector<Type *>(3, pointer) : types,
                        false),
      Function::ExternalLinkage, exported.wrapper, module);
  wrapper->addRetAttr(Attribute::ZExt);
  BasicBlock *entry = BasicBlock::Create(module.getContext(), "", wrapper);
  BasicBlock *done = BasicBlock::Create(module.getContext(), "done", wrapper);

  builder.SetInsertPoint(entry);
  AllocaInst *call =
      builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), kCallSize));
  call->setAlignment(Align(16));
  SmallVector<Value *> given =
      isPacked ? unpack(builder, *wrapper, exported, types)
               : to_vector_of<Value *>(make_pointer_range(wrapper->args()));
  pare::callRuntime(builder, "pare_enter_call", builder.getVoidTy(),
                    {call, given.back()});
  auto leave = [&](bool hasFailed) {
    pare::callRuntime(builder, "pare_leave_call", builder.getVoidTy(),
                      {call, builder.getInt1(hasFailed)})
        ->addParamAttr(1, Attribute::ZExt);
    builder.CreateRet(builder.getInt1(!hasFailed));
  };
  SmallVector<Value *> arguments;
  for (auto [passed, whole] : zip(exported.parameters, given))
    for (unsigned part : seq(countParts(passed)))
      arguments.push_back(receive(builder, passed, whole,
                                  function->getArg(arguments.size())->getType(),
                                  part));
  BasicBlock *failed = pare::createLandingPad(builder, *wrapper)->getParent();
  leave(/*hasFailed=*/true);

  builder.SetInsertPoint(entry);
  InvokeInst *results = builder.CreateInvoke(function, done, failed, arguments);
  results->setCallingConv(function->getCallingConv());
  results->setAttributes(
      function->getAttributes().removeFnAttributes(module.getContext()));
  builder.SetInsertPoint(done);
  for (auto [position, passed] : enumerate(exported.results)) {
    Value *result = exported.results.size() == 1
                        ? results
                        : builder.CreateExtractValue(results, position);
    if (isPacked && isa<mlir::MemRefType>(passed.type))
      result = builder.CreateInsertValue(
          result,
          pare::callRuntime(builder, "pare_claim_buffer", pointer,
                            {call, builder.CreateExtractValue(result, 0)}),
          0);
    deliver(builder, passed, result,
            given[exported.parameters.size() + position]);
  }
  leave(/*hasFailed=*/false);
}

static void defineUnload(Module &module, const pare::Library &library) {
  IRBuilder<> builder(module.getContext());
  Function *unload =
      Function::Create(FunctionType::get(builder.getVoidTy(), false),
                       Function::ExternalLinkage, pare::kUnloadName, module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", unload));
  for (const auto &[name, numCounted] : library.globals) {
    GlobalVariable *cell = module.getNamedGlobal(name);
    for (unsigned slot : seq(cell ? numCounted : 0))
      pare::callRuntime(builder, "pare_rc_release", builder.getVoidTy(),
                        loadElement(builder, cell, 1 + slot));
  }
  builder.CreateRetVoid();
}

void pare::addWrappers(Module &module, const Library &library) {
  for (const Export &exported : library.exports)
    defineWrapper(module, exported, library.isPacked);
  if (library.isPacked)
    defineUnload(module, library);
}
