//===- LLVMAttributes.cpp - What imported LLVM IR says of an op -----------===//

#include "pare/Support/LLVMAttributes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"

using namespace mlir;

bool pare::hasLLVMAttribute(Operation *op, StringRef name) {
  if (!op)
    return false;
  auto carried = op->getAttrOfType<DictionaryAttr>(pare::carried::attrs);
  if (carried && carried.contains(name))
    return true;
  // An entry is a name, or a name and a value.
  auto isEntry = [&](Attribute entry) {
    if (auto pair = dyn_cast<ArrayAttr>(entry); pair && pair.size() == 2) {
      if (pair[1] != StringAttr::get(op->getContext(), "true"))
        return false;
      entry = pair[0];
    }
    auto key = dyn_cast<StringAttr>(entry);
    return key && key == name;
  };
  auto passthrough = op->getAttrOfType<ArrayAttr>("passthrough");
  return passthrough && llvm::any_of(passthrough, isEntry);
}

bool pare::hasLLVMMetadata(Operation *op, StringRef kind) {
  auto metadata = op->getAttrOfType<DictionaryAttr>(pare::carried::metadata);
  return metadata && metadata.contains(kind);
}

void pare::setLLVMMetadata(Operation *op, StringRef kind, bool isPresent) {
  if (hasLLVMMetadata(op, kind) == isPresent)
    return;
  NamedAttrList metadata(
      op->getAttrOfType<DictionaryAttr>(pare::carried::metadata));
  if (isPresent)
    metadata.set(kind, Builder(op).getArrayAttr({}));
  else
    metadata.erase(kind);
  if (metadata.empty())
    op->removeAttr(pare::carried::metadata);
  else
    op->setAttr(pare::carried::metadata,
                metadata.getDictionary(op->getContext()));
}

bool pare::isDebugRecord(Operation *op) {
  // Import puts debug records into `llvm.fake.use`.
  return isa<LLVM::DbgDeclareOp, LLVM::DbgLabelOp, LLVM::DbgValueOp>(op) ||
         hasLLVMMetadata(op, pare::carried::record);
}

/// The element of the list `attribute` at `position`, if it is a `T`.
template <typename T>
static T getElement(Attribute attribute, size_t position) {
  auto list = dyn_cast_if_present<ArrayAttr>(attribute);
  return list && position < list.size() ? dyn_cast<T>(list[position]) : T();
}

static Attribute getEntry(Attribute attribute, StringRef name) {
  auto dictionary = dyn_cast_if_present<DictionaryAttr>(attribute);
  return dictionary ? dictionary.get(name) : nullptr;
}

bool pare::isNeverCaptured(Operation *op, unsigned position) {
  Attribute native = getElement<Attribute>(op->getAttr("arg_attrs"), position);
  Attribute carried = isa<CallOpInterface>(op)
                          ? getElement<Attribute>(
                                op->getAttr(pare::carried::argAttrs), position)
                          : getEntry(native, pare::carried::attrs);
  auto captures =
      dyn_cast_if_present<IntegerAttr>(getEntry(carried, "captures"));
  return getEntry(native, LLVM::LLVMDialect::getNoCaptureAttrName()) ||
         (captures && captures.getValue().isZero());
}

SmallVector<double> pare::getBranchWeights(Operation *terminator) {
  size_t count = terminator->getNumSuccessors();
  SmallVector<double> weights;
  if (auto branch = dyn_cast<WeightedBranchOpInterface>(terminator))
    llvm::append_range(weights, branch.getWeights());
  if (auto carried = dyn_cast_if_present<ArrayAttr>(
          getEntry(terminator->getAttr(pare::carried::metadata), "prof")))
    for (Attribute entry : carried)
      if (auto weight = dyn_cast<IntegerAttr>(entry))
        weights.push_back(weight.getValue().roundToDouble());
  return weights.size() == count ? weights : SmallVector<double>(count, 1);
}

static constexpr StringLiteral kEntryCount = "function_entry_count";

/// The node that holds an imported count of entries, or null.
static ArrayAttr getEntryCountNode(Operation *function) {
  auto node = getElement<ArrayAttr>(
      getEntry(function->getAttr(pare::carried::attachments), "prof"), 0);
  auto kind = getElement<StringAttr>(node, 0);
  return kind && kind == kEntryCount ? node : nullptr;
}

std::optional<uint64_t> pare::getEntryCount(Operation *function) {
  auto count = function->getAttrOfType<IntegerAttr>(kEntryCount);
  if (!count)
    count = getElement<IntegerAttr>(getEntryCountNode(function), 1);
  // All ones stands for a count that is unknown.
  if (!count || count.getValue().isNegative())
    return std::nullopt;
  return count.getValue().getLimitedValue();
}

void pare::setEntryCount(Operation *function, uint64_t count) {
  Builder builder(function);
  Attribute number = builder.getI64IntegerAttr(static_cast<int64_t>(count));
  if (function->getAttr(kEntryCount))
    return function->setAttr(kEntryCount, number);
  SmallVector<Attribute> node(getEntryCountNode(function).getValue());
  node[1] = number;
  NamedAttrList attachments(
      function->getAttrOfType<DictionaryAttr>(pare::carried::attachments));
  attachments.set("prof", builder.getArrayAttr(builder.getArrayAttr(node)));
  function->setAttr(pare::carried::attachments,
                    attachments.getDictionary(builder.getContext()));
}

LLVM::Linkage pare::getLinkage(Operation *function) {
  auto linkage = function->getAttrOfType<LLVM::LinkageAttr>(
      isa<LLVM::LLVMFuncOp>(function) ? "linkage" : "llvm.linkage");
  return linkage ? linkage.getLinkage() : LLVM::Linkage::External;
}

bool pare::mayBeReplaced(Operation *function) {
  using enum LLVM::Linkage;
  return llvm::is_contained({AvailableExternally, Linkonce, Weak},
                            getLinkage(function));
}

bool pare::hasOperandBundles(Operation *call) {
  auto tags = call->getAttrOfType<ArrayAttr>("op_bundle_tags");
  return tags && !tags.empty();
}
