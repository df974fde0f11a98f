//===- LLVMAttributes.cpp - What imported LLVM IR says of an op -----------===//

#include "pare/Support/LLVMAttributes.h"

#include "mlir/IR/Builders.h"

using namespace mlir;

static constexpr StringLiteral kMetadata = "pare.md";

bool pare::hasLLVMAttribute(Operation *op, StringRef name) {
  if (!op)
    return false;
  auto carried = op->getAttrOfType<DictionaryAttr>("pare.attrs");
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
  auto metadata = op->getAttrOfType<DictionaryAttr>(kMetadata);
  return metadata && metadata.contains(kind);
}

void pare::setLLVMMetadata(Operation *op, StringRef kind, bool isPresent) {
  if (hasLLVMMetadata(op, kind) == isPresent)
    return;
  NamedAttrList metadata(op->getAttrOfType<DictionaryAttr>(kMetadata));
  if (isPresent)
    metadata.set(kind, Builder(op).getArrayAttr({}));
  else
    metadata.erase(kind);
  if (metadata.empty())
    op->removeAttr(kMetadata);
  else
    op->setAttr(kMetadata, metadata.getDictionary(op->getContext()));
}
