//===- Variants.cpp - The rules of the ops on variants --------------------===//

#include "Variants.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

std::optional<unsigned> TypeOp::findTag(StringRef constructor) {
  ArrayRef<Attribute> names = getNames().getValue();
  const Attribute *found =
      llvm::find(names, StringAttr::get(getContext(), constructor));
  if (found == names.end())
    return std::nullopt;
  return found - names.begin();
}

unsigned TypeOp::getTag(StringRef constructor) {
  return findTag(constructor).value_or(0);
}

SmallVector<Type> TypeOp::getDeclaredTypes(unsigned tag) {
  return llvm::to_vector(
      cast<ArrayAttr>(getFields()[tag]).getAsValueRange<TypeAttr>());
}

SmallVector<Type> TypeOp::getFieldTypes(unsigned tag) {
  SmallVector<Type> types = getDeclaredTypes(tag);
  std::ranges::replace_if(types, llvm::IsaPred<ForeignType>,
                          LLVM::LLVMPointerType::get(getContext()));
  return types;
}

bool TypeOp::isResource() {
  return getFinalizer() ||
         llvm::any_of(getFields().getAsRange<ArrayAttr>(), [](ArrayAttr types) {
           return llvm::any_of(types.getAsValueRange<TypeAttr>(),
                               llvm::IsaPred<ForeignType>);
         });
}

LogicalResult rc::verifyFields(Operation *op, TypeRange fields) {
  if (fields.size() > kMaxFields)
    return op->emitOpError("has an object of more than ")
           << kMaxFields << " fields";
  for (Type type : fields)
    if (!isFieldType(type))
      return op->emitOpError("has a field of ")
             << type << ", which is no scalar, pointer or native reference";
  return success();
}

LogicalResult TypeOp::verify() {
  size_t count = getNames().size();
  if (count == 0 || count > kMaxConstructors || count != getFields().size())
    return emitOpError("needs from 1 to ")
           << kMaxConstructors << " constructors, each with a list of fields";
  llvm::StringSet<> seen;
  for (auto [tag, name] :
       llvm::enumerate(getNames().getAsValueRange<StringAttr>())) {
    if (!seen.insert(name).second)
      return emitOpError("has two constructors called '") << name << "'";
    if (failed(verifyFields(*this, getFieldTypes(tag))))
      return failure();
  }
  return success();
}

LogicalResult rc::verifySlots(Operation *op, TypeRange fields,
                              Layouts &layouts) {
  for (Type type : fields)
    if (failed(layouts.verifyValues(type, op)))
      return failure();
  if (layouts.get(fields, op).numSlots > kMaxFields)
    return op->emitOpError("has an object of more than ")
           << kMaxFields << " slots";
  return success();
}

LogicalResult TypeOp::verifySymbolUses(SymbolTableCollection &symbols) {
  Layouts layouts(&symbols);
  for (unsigned tag : llvm::seq(getNames().size()))
    if (failed(verifySlots(*this, getFieldTypes(tag), layouts)))
      return failure();
  if (!getFinalizer())
    return success();
  auto function =
      symbols.lookupNearestSymbolFrom<func::FuncOp>(*this, getFinalizerAttr());
  Type self =
      RefType::get(getContext(), FlatSymbolRefAttr::get(getSymNameAttr()));
  if (!function ||
      function.getFunctionType() != FunctionType::get(getContext(), self, {}) ||
      isOwnedParameter(function, 0))
    return emitOpError("needs a 'func.func' called ")
           << getFinalizerAttr() << " that borrows a " << self
           << " and returns nothing";
  return success();
}

TypeOp rc::findDeclaration(Operation *op, Type variant,
                           SymbolTableCollection &symbols) {
  Layouts layouts(&symbols);
  TypeOp declaration = layouts.getDeclaration(variant, op);
  if (!declaration)
    op->emitOpError("needs an 'rc.type' called ")
        << getDeclarationName(variant);
  return declaration && succeeded(layouts.verifyValues(variant, op))
             ? declaration
             : nullptr;
}

FailureOr<SmallVector<Type>> rc::findFields(Operation *op, Type variant,
                                            StringRef constructor,
                                            SymbolTableCollection &symbols) {
  TypeOp declaration = findDeclaration(op, variant, symbols);
  if (!declaration)
    return failure();
  if (std::optional<unsigned> tag = declaration.findTag(constructor))
    return declaration.getFieldTypes(*tag);
  InFlightDiagnostic error = op->emitOpError("names the constructor '");
  error << constructor << "', which @" << declaration.getSymName() << " lacks";
  error.attachNote(declaration.getLoc()) << "the type is declared here";
  return error;
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

void rc::addEffectsOfConstructing(Operation *op, Effects &effects) {
  if (isInert(op->getResult(0)))
    return;
  effects.emplace_back(MemoryEffects::Read::get(), CountResource::get());
  effects.emplace_back(MemoryEffects::Write::get(), CountResource::get());
  if (op->hasAttr("on_stack"))
    effects.emplace_back(MemoryEffects::Allocate::get(), op->getResult(0),
                         SideEffects::AutomaticAllocationScopeResource::get());
}

Speculation::Speculatability
rc::getSpeculatabilityOfConstructing(Operation *op) {
  return isInert(op->getResult(0)) ? Speculation::Speculatable
                                   : Speculation::NotSpeculatable;
}

void NewOp::getEffects(Effects &effects) {
  addEffectsOfConstructing(*this, effects);
}

Speculation::Speculatability NewOp::getSpeculatability() {
  return getSpeculatabilityOfConstructing(*this);
}

/// `token`, which may be null, must have the size of that constructor.
static LogicalResult verifyToken(Operation *op, Value token, Type variant,
                                 ArrayRef<Type> fields,
                                 SymbolTableCollection &symbols) {
  if (!token)
    return success();
  if (fields.empty() || isa<ValueType>(variant))
    return op->emitOpError(
        "has a token for a constructor that needs no memory");
  if (Layouts(&symbols).isResource(variant, op))
    return op->emitOpError("has a token for a resource");
  unsigned size = Layouts(&symbols).get(fields, op).size;
  if (cast<TokenType>(token.getType()).getSize() != size)
    return op->emitOpError("needs a token of ") << size << " bytes";
  return success();
}

static LogicalResult verifyPosition(Operation *op, int64_t position,
                                    ArrayRef<Type> fields) {
  if (position < 0 || static_cast<size_t>(position) >= fields.size())
    return op->emitOpError("names field ")
           << position << " of a constructor that has " << fields.size();
  return success();
}

static LogicalResult verifyField(Operation *op, int64_t position, Type type,
                                 ArrayRef<Type> fields) {
  if (failed(verifyPosition(op, position, fields)))
    return failure();
  if (fields[position] != type)
    return op->emitOpError("takes field ")
           << position << " for " << type << ", but it is " << fields[position];
  return success();
}

LogicalResult NewOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto fields = findFields(*this, getType(), getConstructor(), symbols);
  if (failed(fields))
    return failure();
  if (!llvm::equal(*fields, getFields().getTypes()))
    return emitOpError("needs fields of (") << *fields << ")";
  if (getToken() ? getOnStack() : getUnchanged().has_value())
    return emitOpError("may be 'unchanged' only with a token, and 'on_stack' "
                       "only without");
  ArrayRef<int32_t> unchanged = getUnchanged().value_or(ArrayRef<int32_t>());
  for (int32_t position : unchanged)
    if (failed(verifyPosition(*this, position, *fields)))
      return failure();
  if (llvm::adjacent_find(unchanged, std::greater_equal<>()) != unchanged.end())
    return emitOpError("needs its unchanged fields in rising order");
  return verifyToken(*this, getToken(), getType(), *fields, symbols);
}

LogicalResult TagOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return success(findDeclaration(*this, getObject().getType(), symbols) !=
                 nullptr);
}

LogicalResult FieldOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto fields =
      findFields(*this, getObject().getType(), getConstructor(), symbols);
  return failed(fields) ? failure()
                        : verifyField(*this, getPosition(), getType(), *fields);
}

LogicalResult UnpackOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto fields =
      findFields(*this, getObject().getType(), getConstructor(), symbols);
  if (failed(fields))
    return failure();
  ArrayRef<int32_t> positions = getPositions();
  if (positions.size() != getKept().size() ||
      llvm::adjacent_find(positions, std::greater_equal<>()) != positions.end())
    return emitOpError("needs a position for each kept field, in rising order");
  for (auto [position, kept] : llvm::zip_equal(positions, getKept()))
    if (failed(verifyField(*this, position, kept.getType(), *fields)))
      return failure();
  if (Layouts(&symbols).isResource(getObject().getType(), *this))
    return emitOpError("would skip the finalizer of a resource");
  return verifyToken(*this, getToken(), getObject().getType(), *fields,
                     symbols);
}

LogicalResult
ContextExtendOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto fields =
      findFields(*this, getObject().getType(), getConstructor(), symbols);
  if (failed(fields) || failed(verifyPosition(*this, getPosition(), *fields)))
    return failure();
  if (Type hole = (*fields)[getPosition()];
      isa<ValueType>(hole) || !Layouts(&symbols).isCounted(hole, *this))
    return emitOpError("needs a counted field as its hole");
  return success();
}
