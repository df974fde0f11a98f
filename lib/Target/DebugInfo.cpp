//===- DebugInfo.cpp - Debug information across the round trip ------------===//

#include "DebugInfo.h"

#include "mlir/IR/Diagnostics.h"
#include "pare/Support/LLVMAttributes.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace mlir;
using llvm::DbgVariableRecord;

constexpr StringLiteral padKind = "pare.pad";

static llvm::CallInst *createMarker(llvm::Function &function,
                                    ArrayRef<llvm::Value *> values) {
  return llvm::CallInst::Create(
      llvm::Intrinsic::getOrInsertDeclaration(function.getParent(),
                                              llvm::Intrinsic::fake_use),
      values);
}

namespace {
/// The operands of the node that describes a variable's record. The call's
/// arguments are the variable's values, then an assignment's address.
enum Field : uint8_t {
  RecordType,
  IsList,
  Variable,
  Expression,
  AssignID,
  AddressExpression,
  FieldCount
};
} // namespace

static llvm::MDNode *describe(DbgVariableRecord &record) {
  llvm::LLVMContext &context = record.getContext();
  auto number = [&](auto value) {
    return llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(
        context, APInt(8, static_cast<uint64_t>(value))));
  };
  bool assigns = record.isDbgAssign();
  return llvm::MDNode::get(
      context, {number(record.getType()), number(record.hasArgList()),
                record.getVariable(), record.getExpression(),
                assigns ? record.getAssignID() : nullptr,
                assigns ? record.getAddressExpression() : nullptr});
}

static SmallVector<llvm::Value *> getValues(DbgVariableRecord &record) {
  auto values = llvm::to_vector(record.location_ops());
  if (!record.isDbgAssign())
    return values;
  llvm::Value *address = record.getAddress();
  values.push_back(address ? address
                           : llvm::PoisonValue::get(llvm::PointerType::get(
                                 record.getContext(), 0)));
  return values;
}

/// The record that `call` stands for, or null if it is malformed.
static llvm::DbgRecord *rebuild(llvm::CallInst &call, llvm::MDNode &node) {
  if (!call.getDebugLoc())
    return nullptr;
  if (auto *label = dyn_cast<llvm::DILabel>(&node))
    return new llvm::DbgLabelRecord(label, call.getDebugLoc());
  if (node.getNumOperands() != FieldCount)
    return nullptr;
  auto number = [&](Field field) {
    return llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
        node.getOperand(field));
  };
  auto part = [&](Field field) {
    return dyn_cast_or_null<llvm::MDNode>(node.getOperand(field).get());
  };
  if (!number(RecordType) || !number(IsList))
    return nullptr;

  auto values = llvm::map_to_vector(call.args(), llvm::ValueAsMetadata::get);
  llvm::Metadata *address =
      part(AssignID) && !values.empty() ? values.pop_back_val() : nullptr;
  llvm::Metadata *location = llvm::MDNode::get(call.getContext(), {});
  if (!number(IsList)->isZero())
    location = llvm::DIArgList::get(call.getContext(), values);
  else if (!values.empty())
    location = values.front();
  return DbgVariableRecord::createUnresolvedDbgVariableRecord(
      static_cast<DbgVariableRecord::LocationType>(
          number(RecordType)->getLimitedValue()),
      location, part(Variable), part(Expression), part(AssignID), address,
      part(AddressExpression), call.getDebugLoc().getAsMDNode());
}

void pare::convertRecordsToCalls(llvm::Function &function) {
  llvm::DominatorTree dominance(function);
  for (llvm::Instruction &next : llvm::instructions(function)) {
    SmallVector<llvm::CallInst *> calls;
    for (llvm::DbgRecord &record : next.getDbgRecordRange()) {
      auto *variable = dyn_cast<DbgVariableRecord>(&record);
      SmallVector<llvm::Value *> values;
      if (variable)
        values = getValues(*variable);
      // Unlike an instruction, a record may name a value that does not exist
      // yet.
      for (llvm::Value *&value : values)
        if (!dominance.dominates(value, &next))
          value = llvm::PoisonValue::get(value->getType());
      llvm::CallInst *call = createMarker(function, values);
      call->setDebugLoc(record.getDebugLoc());
      call->setMetadata(pare::carried::record,
                        variable
                            ? describe(*variable)
                            : cast<llvm::DbgLabelRecord>(record).getLabel());
      calls.push_back(call);
    }
    next.dropDbgRecords();
    // Nothing may come ahead of a landing pad.
    auto place =
        next.isEHPad() ? std::next(next.getIterator()) : next.getIterator();
    for (llvm::CallInst *call : calls)
      call->insertInto(next.getParent(), place);
  }
}

void pare::moveMetadataOffPads(llvm::Function &function) {
  for (llvm::BasicBlock &block : function) {
    llvm::LandingPadInst *pad = block.getLandingPadInst();
    if (!pad || !pad->hasMetadata())
      continue;
    llvm::CallInst *call = createMarker(function, pad);
    call->insertAfter(pad);
    call->copyMetadata(*pad);
    call->setMetadata(padKind, llvm::MDNode::get(pad->getContext(), {}));
    pad->eraseMetadataIf([](unsigned, llvm::MDNode *) { return true; });
  }
}

void pare::removeMarkerCalls(llvm::Module &module) {
  llvm::Function *marker = llvm::Intrinsic::getDeclarationIfExists(
      &module, llvm::Intrinsic::fake_use);
  if (!marker)
    return;
  for (llvm::User *user : llvm::make_early_inc_range(marker->users())) {
    auto *call = dyn_cast<llvm::CallInst>(user);
    if (!call)
      continue;
    if (llvm::MDNode *node = call->getMetadata(pare::carried::record)) {
      if (llvm::DbgRecord *record = rebuild(*call, *node))
        call->getParent()->insertDbgRecordBefore(record, call->getIterator());
      call->eraseFromParent();
    } else if (call->hasMetadata(padKind) && call->arg_size() == 1) {
      call->setMetadata(padKind, nullptr);
      if (auto *pad = dyn_cast<llvm::LandingPadInst>(call->getArgOperand(0)))
        pad->copyMetadata(*call);
      call->eraseFromParent();
    }
  }
  if (marker->use_empty())
    marker->eraseFromParent();
}

void pare::locateNewCalls(llvm::Function &function) {
  auto *scope = dyn_cast_or_null<llvm::DISubprogram>(
      function.getMetadata(llvm::LLVMContext::MD_dbg));
  if (!scope)
    return;
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    auto *call = dyn_cast<llvm::CallBase>(&instruction);
    llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
    if (callee && !callee->isDeclaration() && !callee->isInterposable() &&
        callee->hasMetadata(llvm::LLVMContext::MD_dbg) && !call->getDebugLoc())
      call->setDebugLoc(
          llvm::DILocation::get(function.getContext(), 0, 0, scope));
  }
}

LogicalResult pare::verifyOrStripDebugInfo(llvm::Module &module, Location loc) {
  std::string report;
  llvm::raw_string_ostream stream(report);
  bool hasInvalidDebugInfo = false;
  if (llvm::verifyModule(module, &stream, &hasInvalidDebugInfo))
    return emitError(loc) << "invalid LLVM IR: " << StringRef(report).rtrim();
  if (hasInvalidDebugInfo) {
    emitWarning(loc) << "removing invalid debug information: "
                     << StringRef(report).split('\n').first;
    llvm::StripDebugInfo(module);
  }
  return success();
}
