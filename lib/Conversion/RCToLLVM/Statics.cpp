//===- Statics.cpp - Objects that the linker makes ------------------------===//

#include "Code.h"
#include "ObjectBuilder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::pare::rc;

/// Room for a `PareElement` that keeps the elements aligned.
static constexpr int32_t kPrefixSize = 16;

Value ObjectBuilder::getStatic(
    const Twine &spelling,
    function_ref<LLVM::GlobalOp(OpBuilder &, StringRef)> define) {
  std::string name = spelling.str();
  SymbolTable *table =
      options.symbols ? &options.symbols->getSymbolTable(module) : nullptr;
  if (!(table ? table->lookup(name)
              : SymbolTable::lookupSymbolIn(module, name))) {
    auto bottom = OpBuilder::atBlockEnd(&module->getRegion(0).front());
    LLVM::GlobalOp global = define(bottom, name);
    global.setAlignment(kPrefixSize);
    if (table)
      table->insert(global);
  }
  return LLVM::AddressOfOp::create(builder, loc, pointerType, name);
}

void ObjectBuilder::initialize(
    LLVM::GlobalOp global,
    function_ref<SmallVector<Value>(ObjectBuilder &)> buildParts) {
  auto inside =
      OpBuilder::atBlockEnd(&global.getInitializerRegion().emplaceBlock());
  ObjectBuilder body(inside, op, converter, layouts, options);
  SmallVector<Value> parts = buildParts(body);
  Type type = LLVM::LLVMStructType::getLiteral(
      loc.getContext(), llvm::to_vector(ValueRange(parts).getTypes()),
      /*isPacked=*/true);
  global.setGlobalType(type);
  Value whole = LLVM::PoisonOp::create(inside, loc, type);
  for (auto [position, part] : llvm::enumerate(parts))
    whole = LLVM::InsertValueOp::create(inside, loc, whole, part,
                                        static_cast<int64_t>(position));
  LLVM::ReturnOp::create(inside, loc, whole);
}

Value ObjectBuilder::getConstant(Attribute elements, Type elementType) {
  Storage element = layouts.getStorage(elementType, op);
  bool holdsReferences = element.numCounted != 0;
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::support::endian::Writer writer(stream, llvm::endianness::little);
  writer.write<uint64_t>(0);
  writer.write<uint32_t>({element.size, element.numCounted});
  writer.write<uint64_t>(packHeader(
      /*count=*/0, /*tag=*/0, /*numReferences=*/kPrefixSize,
      (holdsReferences ? ReferenceArray : ScalarArray) | Static | getFlags()));
  writer.write<int64_t>(ConstantOp::countElements(elements));
  if (auto text = dyn_cast<StringAttr>(elements))
    stream << text.getValue();
  else if (auto numbers = dyn_cast<DenseArrayAttr>(elements))
    stream.write(numbers.getRawData().data(), numbers.getRawData().size());
  stream << '\0';

  llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  Value start = getStatic(
      "pare_rc_constant_" + llvm::utohexstr(hash.high64) +
          llvm::utohexstr(hash.low64),
      [&](OpBuilder &b, StringRef name) {
        return LLVM::GlobalOp::create(
            b, loc, LLVM::LLVMArrayType::get(b.getI8Type(), bytes.size()),
            /*isConstant=*/true, LLVM::Linkage::Private, name,
            b.getStringAttr(bytes));
      });
  return getAddress(start, kPrefixSize);
}

Value ObjectBuilder::getStaticClosure(FlatSymbolRefAttr code,
                                      FlatSymbolRefAttr tailCode,
                                      ClosureType type) {
  auto buildParts = [&](ObjectBuilder &body) -> SmallVector<Value> {
    uint64_t header = packHeader(/*count=*/0, /*tag=*/1, /*numReferences=*/1,
                                 Closure | Static);
    return {body.getInteger(64, static_cast<int64_t>(header)),
            body.getFunction(code, getCodeType(type)),
            body.getFunction(tailCode, getCodeType(type), /*offset=*/1)};
  };
  return getStatic(
      "pare_rc_closure_" + code.getValue(), [&](OpBuilder &b, StringRef name) {
        auto global =
            LLVM::GlobalOp::create(b, loc, pointerType, /*isConstant=*/true,
                                   LLVM::Linkage::Private, name, Attribute());
        initialize(global, buildParts);
        return global;
      });
}

void ObjectBuilder::defineGlobal(GlobalOp global) {
  Type type = global.getType();
  Layout layout = layouts.get(type, op);
  auto cell = LLVM::GlobalOp::create(
      builder, loc, LLVM::LLVMArrayType::get(builder.getI8Type(), layout.size),
      /*isConstant=*/false,
      global.getInitial() && global.isPrivate() ? LLVM::Linkage::Internal
                                                : LLVM::Linkage::External,
      global.getName(), Attribute(), kWordSize);
  Attribute initial = global.getInitialAttr();
  if (!initial)
    return;
  auto buildContent = [&](ObjectBuilder &body) -> Value {
    if (auto array = dyn_cast<ArrayType>(type))
      return body.getConstant(initial, array.getElementType());
    if (TypeOp declaration = layouts.getDeclaration(type, op)) {
      unsigned tag = declaration.getTag(cast<StringAttr>(initial));
      return isa<ValueType>(type) ? body.createValue(type, tag, {})
                                  : body.createImmediate(tag);
    }
    auto number = dyn_cast<FloatAttr>(initial);
    APInt bits = number ? number.getValue().bitcastToAPInt()
                        : cast<IntegerAttr>(initial).getValue();
    return LLVM::ConstantOp::create(
        body.builder, loc, builder.getIntegerType(bits.getBitWidth()), bits);
  };
  initialize(cell, [&](ObjectBuilder &body) {
    uint64_t header =
        packHeader(/*count=*/0, /*tag=*/0, layout.numCounted, Record | Static);
    SmallVector<Value> parts = {
        body.getInteger(64, static_cast<int64_t>(header))};
    for (auto [slot, part] : llvm::zip_equal(
             layout.fields[0].slots, body.split({buildContent(body), type})))
      parts.push_back(
          slot.isCounted()
              ? part
              : body.convertBits(part, builder.getIntegerType(8 * slot.size)));
    return parts;
  });
}

Value ObjectBuilder::getGlobal(FlatSymbolRefAttr name) {
  Value cell = LLVM::AddressOfOp::create(builder, loc, pointerType, name);
  if (options.checksUses)
    call("pare_rc_track_global", {}, cell);
  return cell;
}
