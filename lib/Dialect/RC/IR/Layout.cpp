//===- Layout.cpp - Where native objects keep their fields ----------------===//

#include "pare/Dialect/RC/IR/Layout.h"

using namespace mlir;
using namespace mlir::pare::rc;

TypeOp Layouts::getDeclaration(Type type, Operation *from) {
  auto variant = dyn_cast<RefType>(type);
  if (!variant)
    return nullptr;
  SymbolRefAttr name = variant.getDeclaration();
  return symbols ? symbols->lookupNearestSymbolFrom<TypeOp>(from, name)
                 : SymbolTable::lookupNearestSymbolFrom<TypeOp>(from, name);
}

Census Layouts::getCensus(TypeOp declaration) {
  auto [entry, isNew] = censuses.try_emplace(declaration);
  Census &census = entry->second;
  if (!isNew)
    return census;
  for (auto [tag, fields] :
       llvm::enumerate(declaration.getFields().getAsRange<ArrayAttr>())) {
    ++(fields.empty() ? census.numBare : census.numBoxed);
    (fields.empty() ? census.bare : census.boxed) = tag;
  }
  return census;
}

bool Layouts::isCounted(Type type, Operation *from) {
  TypeOp declaration = getDeclaration(type, from);
  return declaration ? getCensus(declaration).numBoxed != 0 : isNative(type);
}

Layout Layouts::get(TypeRange fields, Operation *from, unsigned start) {
  Layout layout;
  for (Type type : fields) {
    Layout::Field field{type, 0, kWordSize, isCounted(type, from)};
    // A variant without fields is stored as its tag.
    if (TypeOp declaration = getDeclaration(type, from);
        declaration && !field.isCounted)
      field.size = declaration.getNames().size() <= 256 ? 1 : 2;
    else if (type.isIntOrFloat())
      field.size =
          llvm::PowerOf2Ceil(llvm::divideCeil(type.getIntOrFloatBitWidth(), 8));
    layout.numCounted += field.isCounted;
    layout.fields.push_back(field);
  }

  auto order = llvm::to_vector(llvm::make_pointer_range(layout.fields));
  llvm::sort(order, [](const Layout::Field *a, const Layout::Field *b) {
    return std::tuple(b->isCounted, b->size, a) <
           std::tuple(a->isCounted, a->size, b);
  });
  for (Layout::Field *field : order)
    field->offset = std::exchange(start, start + field->size);
  layout.size = llvm::alignTo(start, kWordSize);
  return layout;
}

Layout Layouts::get(TypeOp declaration, unsigned tag) {
  return get(declaration.getFieldTypes(tag), declaration->getParentOp());
}

Layout Layouts::get(Type variant, StringRef constructor, Operation *from) {
  TypeOp declaration = getDeclaration(variant, from);
  return get(declaration, declaration.getTag(constructor));
}
