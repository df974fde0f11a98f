//===- Metadata.cpp - LLVM metadata of any kind ---------------------------===//

#include "Metadata.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::pare;

constexpr StringLiteral tableName = "pare.table";

/// `node` as an array, or null if it is more than strings and integers.
static ArrayAttr encodeInPlace(llvm::MDNode *node, Builder &builder) {
  if (!isa<llvm::MDTuple>(node) || node->isDistinct())
    return {};
  SmallVector<Attribute> elements;
  for (llvm::Metadata *operand : node->operands()) {
    auto *integer =
        llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(operand);
    if (auto *text = dyn_cast_or_null<llvm::MDString>(operand))
      elements.push_back(builder.getStringAttr(text->getString()));
    else if (integer && integer->getType()->isIntegerTy())
      elements.push_back(builder.getIntegerAttr(
          builder.getIntegerType(integer->getBitWidth()), integer->getValue()));
    else
      return {};
  }
  return builder.getArrayAttr(elements);
}

static llvm::MDNode *decodeInPlace(ArrayAttr elements,
                                   llvm::LLVMContext &context) {
  SmallVector<llvm::Metadata *> operands;
  for (Attribute element : elements) {
    if (auto text = dyn_cast<StringAttr>(element))
      operands.push_back(llvm::MDString::get(context, text));
    else if (auto integer = dyn_cast<IntegerAttr>(element))
      operands.push_back(llvm::ConstantAsMetadata::get(
          llvm::ConstantInt::get(context, integer.getValue())));
    else
      return nullptr;
  }
  return llvm::MDNode::get(context, operands);
}

/// LLVM casts these two kinds to their classes as it attaches them.
static bool fitsInstruction(unsigned kind, llvm::MDNode *node) {
  if (kind == llvm::LLVMContext::MD_dbg)
    return isa<llvm::DILocation>(node);
  return kind != llvm::LLVMContext::MD_DIAssignID ||
         isa<llvm::DIAssignID>(node);
}

static LogicalResult malformed(Attribute encoded, Location loc) {
  return emitError(loc) << encoded << " stands for no metadata of this module";
}

MetadataEncoder::MetadataEncoder(llvm::Module &module, MLIRContext *context)
    : module(module), builder(context) {
  module.getMDKindNames(kindNames);
}

Attribute MetadataEncoder::encode(llvm::MDNode *node) {
  if (ArrayAttr elements = encodeInPlace(node, builder))
    return elements;
  auto [entry, isNew] = indices.try_emplace(node, table.size());
  if (isNew)
    table.push_back(node);
  return builder.getI64IntegerAttr(static_cast<int64_t>(entry->second));
}

DictionaryAttr MetadataEncoder::take(llvm::Instruction &instruction) {
  SmallVector<std::pair<unsigned, llvm::MDNode *>> attached;
  instruction.getAllMetadata(attached);
  NamedAttrList entries;
  for (auto [kind, node] : attached) {
    if (kind == llvm::LLVMContext::MD_alias_scope ||
        kind == llvm::LLVMContext::MD_noalias)
      continue;
    entries.set(kindNames[kind], encode(node));
    instruction.setMetadata(kind, nullptr);
  }
  return entries.getDictionary(builder.getContext());
}

DictionaryAttr MetadataEncoder::take(llvm::GlobalObject &object) {
  SmallVector<std::pair<unsigned, llvm::MDNode *>> attached;
  object.getAllMetadata(attached);
  llvm::MapVector<unsigned, SmallVector<Attribute>> byKind;
  for (auto [kind, node] : attached)
    byKind[kind].push_back(encode(node));
  object.clearMetadata();
  NamedAttrList entries;
  for (auto &[kind, nodes] : byKind)
    entries.set(kindNames[kind], builder.getArrayAttr(nodes));
  return entries.getDictionary(builder.getContext());
}

StringAttr MetadataEncoder::takeTable() {
  llvm::Module holder("", module.getContext());
  holder.setSourceFileName(module.getSourceFileName());
  for (auto &named : llvm::make_early_inc_range(module.named_metadata())) {
    llvm::NamedMDNode *copy = holder.getOrInsertNamedMetadata(named.getName());
    for (llvm::MDNode *operand : named.operands())
      copy->addOperand(operand);
    module.eraseNamedMetadata(&named);
  }
  if (!table.empty())
    holder.getOrInsertNamedMetadata(tableName)->addOperand(
        llvm::MDTuple::getDistinct(module.getContext(), table));
  std::string text;
  llvm::raw_string_ostream stream(text);
  holder.print(stream, nullptr);
  return builder.getStringAttr(text);
}

LogicalResult MetadataDecoder::readTable(Attribute encoded, Location loc) {
  auto text = dyn_cast<StringAttr>(encoded);
  if (!text)
    return malformed(encoded, loc);
  // Parsing into the module resolves the table's references to its symbols.
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text), {});
  llvm::SMDiagnostic error;
  llvm::LLParser parser(sources.getMemoryBuffer(1)->getBuffer(), sources, error,
                        &module, nullptr, module.getContext());
  if (parser.Run(/*UpgradeDebugInfo=*/false))
    return emitError(loc) << "in the module's metadata: " << error.getMessage();
  if (llvm::NamedMDNode *named = module.getNamedMetadata(tableName)) {
    if (named->getNumOperands() != 0)
      table = named->getOperand(named->getNumOperands() - 1);
    module.eraseNamedMetadata(named);
  }
  return success();
}

llvm::MDNode *MetadataDecoder::decode(Attribute encoded) {
  if (auto elements = dyn_cast<ArrayAttr>(encoded))
    return decodeInPlace(elements, module.getContext());
  auto index = dyn_cast<IntegerAttr>(encoded);
  if (!index || !table || index.getValue().uge(table->getNumOperands()))
    return nullptr;
  return dyn_cast_or_null<llvm::MDNode>(
      table->getOperand(index.getValue().getZExtValue()).get());
}

LogicalResult MetadataDecoder::attach(Attribute encoded, Location loc,
                                      llvm::Instruction &instruction) {
  auto entries = dyn_cast<DictionaryAttr>(encoded);
  if (!entries)
    return malformed(encoded, loc);
  for (NamedAttribute entry : entries) {
    unsigned kind = module.getMDKindID(entry.getName());
    llvm::MDNode *node = decode(entry.getValue());
    if (!node || !fitsInstruction(kind, node))
      return malformed(entry.getValue(), loc);
    instruction.setMetadata(kind, node);
  }
  return success();
}

LogicalResult MetadataDecoder::attach(Attribute encoded, Location loc,
                                      llvm::GlobalObject &object) {
  auto entries = dyn_cast<DictionaryAttr>(encoded);
  if (!entries)
    return malformed(encoded, loc);
  for (NamedAttribute entry : entries) {
    auto nodes = dyn_cast<ArrayAttr>(entry.getValue());
    if (!nodes)
      return malformed(entry.getValue(), loc);
    for (Attribute element : nodes) {
      llvm::MDNode *node = decode(element);
      if (!node)
        return malformed(element, loc);
      object.addMetadata(entry.getName(), *node);
    }
  }
  return success();
}
