//===- Header.cpp - The C header of a library -----------------------------===//
//
// Nothing of the program's text gets into it but letters, digits and `_`.
//
//===----------------------------------------------------------------------===//

#include "Library.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::pare;
using llvm::formatv;

static constexpr StringLiteral kRuntimeHeaders =
#include "RuntimeHeaders.inc"
    ;

/// The type in C of a scalar or a reference, or nothing.
static std::string spellPlain(Type type) {
  if (type.isInteger(1))
    return "bool";
  if (auto integer = dyn_cast<IntegerType>(type);
      integer && integer.getWidth() != 0 && integer.getWidth() <= 64)
    return formatv("{0}int{1}_t", integer.isUnsigned() ? "u" : "",
                   getWidthInC(integer));
  if (type.isIndex())
    return "intptr_t";
  if (type.isF32() || type.isF64())
    return type.isF32() ? "float" : "double";
  if (type == LLVM::LLVMPointerType::get(type.getContext()))
    return "void *";
  if (isa<rc::ArrayType>(type))
    return "PareArray *";
  return rc::isNative(type) && !isa<rc::ValueType>(type) ? "PareObject *" : "";
}

/// The search goes on to libc.
static bool isInCLibrary(const std::string &name) {
  static auto library = llvm::sys::DynamicLibrary::getLibrary("libm.so.6");
  return library.getAddressOfSymbol(name.c_str());
}

static std::string declare(StringRef type, const Twine &name) {
  return (type + (type.ends_with("*") ? "" : " ") + name).str();
}

namespace {
class HeaderWriter {
public:
  HeaderWriter(ModuleOp module, StringRef prefix, bool isAtomic)
      : module(module), prefix(prefix), isAtomic(isAtomic) {
    for (auto symbol : module.getOps<SymbolOpInterface>())
      taken.insert(symbol.getName());
  }

  std::string createName(const Twine &stem);
  /// Fails if C has no type for something.
  LogicalResult addFunction(func::FuncOp function, StringRef name);
  void addTypes();
  std::string finish();

  rc::Layouts layouts{&symbols};

private:
  /// The type in C, which it defines if need be, or nothing.
  std::string spell(Type type);
  std::string defineValue(rc::ValueType type);
  std::string defineMemRef(MemRefType type);
  std::string spellParameter(Type type, const Twine &name);
  void addType(rc::TypeOp declaration);
  void addMaker(Type variant, unsigned tag, StringRef name);
  void addGetters(Type variant, unsigned tag, StringRef name);

  ModuleOp module;
  StringRef prefix;
  bool isAtomic;
  SymbolTableCollection symbols;
  llvm::StringSet<> taken;
  DenseMap<Type, std::string> defined;
  std::string types, constructors, functions;
};
} // namespace

std::string HeaderWriter::createName(const Twine &stem) {
  static const llvm::Regex reserved(
      "_(t|eq|cast|MIN|MAX|C)$|^(thread_local|"
      "static_assert|co_(await|return|yield)|fd_set|(sig)?jmp_buf|va_(list|"
      "start|arg|copy|end))$");
  std::string name = (prefix + "_" + stem).str();
  std::ranges::replace_if(name, std::not_fn(llvm::isAlnum), '_');
  if (!llvm::isAlpha(name.front()) || StringRef(name).starts_with("pare_") ||
      StringRef(name).starts_with("mi_"))
    name.insert(0, "lib");
  while (reserved.match(name) || isInCLibrary(name) ||
         !taken.insert(name).second)
    name += '_';
  return name;
}

std::string HeaderWriter::defineValue(rc::ValueType type) {
  rc::Storage storage = layouts.getStorage(type, module);
  if (!storage.flaw.empty())
    return "";
  StringRef stem = type.getDeclaration().getValue();
  std::string name = createName(stem);
  unsigned unit = std::min(storage.slots.front().size, rc::kWordSize);
  types += formatv("typedef struct {{\n  uint{0}_t slots[{1}];\n} {2};\n\n",
                   8 * unit, storage.size / unit, name);
  types += formatv("static inline unsigned {0}(const {1} *self) {{\n"
                   "  uint16_t tag = 0;\n"
                   "  memcpy(&tag, (const char *)self + {2}, {3});\n"
                   "  return tag;\n}\n\n",
                   createName(stem + "_tag"), name,
                   storage.tag ? storage.slots[*storage.tag].offset : 0,
                   storage.tag ? storage.slots[*storage.tag].size : 0);
  for (StringRef count : {"retain", "release"}) {
    types += formatv("static inline void {0}(const {1} *self) {{\n"
                     "  (void)self;\n",
                     createName(stem + "_" + count), name);
    for (unsigned slot : llvm::reverse(llvm::seq(storage.numCounted)))
      types += formatv("  pare_rc_{0}((PareObject *)self->slots[{1}]);\n",
                       count, slot);
    types += "}\n\n";
  }
  return name;
}

std::string HeaderWriter::defineMemRef(MemRefType type) {
  std::string element = spellPlain(type.getElementType());
  if (element.empty())
    return "";
  std::string name = createName(
      formatv("memref{0}_{1}", type.getRank(), type.getElementType()));
  types += formatv(
      "typedef struct {{\n  {0} *allocated, *aligned;\n  intptr_t offset;\n",
      element);
  if (type.getRank() != 0)
    types += formatv("  intptr_t sizes[{0}], strides[{0}];\n", type.getRank());
  types += "} " + name + ";\n\n";
  return name;
}

std::string HeaderWriter::spell(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  if (buffer && buffer.isStrided() && !buffer.getMemorySpace() &&
      buffer.getElementType().isIntOrIndexOrFloat())
    type = buffer = MemRefType::get(
        SmallVector<int64_t>(buffer.getRank(), ShapedType::kDynamic),
        buffer.getElementType());
  else if (!isa<rc::ValueType>(type))
    return spellPlain(type);
  auto [entry, isNew] = defined.try_emplace(type);
  if (isNew)
    entry->second =
        buffer ? defineMemRef(buffer) : defineValue(cast<rc::ValueType>(type));
  return entry->second;
}

std::string HeaderWriter::spellParameter(Type type, const Twine &name) {
  return declare(isa<rc::ValueType, MemRefType>(type)
                     ? "const " + spell(type) + " *"
                     : spell(type),
                 name);
}

LogicalResult HeaderWriter::addFunction(func::FuncOp function, StringRef name) {
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                            function.getResultTypes()))
    if (spell(type).empty()) {
      emitWarning(function.getLoc(), "this function gets no C function, since "
                                     "the header cannot express ")
          << type;
      return failure();
    }
  function.getFunctionType().walk([&](rc::ValueType type) { spell(type); });
  functions += formatv("bool {0}(", name);
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
    StringRef role = !rc::isNative(type)                        ? "argument"
                     : rc::isOwnedParameter(function, position) ? "owned"
                                                                : "borrowed";
    functions += spellParameter(type, role + Twine(position)) + ", ";
  }
  for (auto [position, type] : llvm::enumerate(function.getResultTypes()))
    functions += declare(spell(type), "*result" + Twine(position)) + ", ";
  functions += "PareError *error);\n";
  return success();
}

/// The spare bits of a slot are unspecified, and C wants them to be the sign.
static unsigned countSpareBits(Type type) {
  auto integer = dyn_cast<IntegerType>(type);
  return integer ? getWidthInC(integer) - integer.getWidth() : 0;
}

void HeaderWriter::addMaker(Type variant, unsigned tag, StringRef name) {
  rc::Layout layout = layouts.get(variant, tag, module);
  SmallVector<std::string> parameters;
  for (auto [position, field] : llvm::enumerate(layout.fields)) {
    if (spell(field.type).empty())
      return;
    parameters.push_back(spellParameter(field.type, "field" + Twine(position)));
  }
  std::string body;
  bool isValue = isa<rc::ValueType>(variant);
  if (isValue) {
    rc::Storage storage = layouts.getStorage(variant, module);
    body = formatv("  {0} self;\n  memset(&self, 0, sizeof self);\n",
                   spell(variant));
    for (unsigned slot : llvm::seq(storage.numCounted))
      body += formatv("  self.slots[{0}] = 1;\n", slot);
    if (storage.tag)
      body += formatv("  const uint16_t tag = {0};\n"
                      "  memcpy((char *)&self + {1}, &tag, {2});\n",
                      tag, storage.slots[*storage.tag].offset,
                      storage.slots[*storage.tag].size);
  } else if (layout.fields.empty()) {
    body = formatv("  PareObject *self = pare_rc_immediate({0});\n", tag);
  } else {
    body =
        formatv("  PareObject *self = pare_rc_new({0}, {1}, {2}, {3});\n", tag,
                layout.numCounted, layout.size, isAtomic ? "PareAtomic" : "0");
  }
  for (auto [position, field] : llvm::enumerate(layout.fields)) {
    if (countSpareBits(field.type) != 0 && !field.type.isInteger(1))
      body += formatv("  field{0} &= {1};\n", position,
                      llvm::maxUIntN(field.type.getIntOrFloatBitWidth()));
    for (auto [slot, own] : llvm::zip_equal(
             field.slots, layouts.getStorage(field.type, module).slots))
      body += formatv(
          "  memcpy((char *){0}self + {1}, (const char *){2}field{3} + {4}, "
          "{5});\n",
          isValue ? "&" : "", slot.offset,
          isa<rc::ValueType>(field.type) ? "" : "&", position, own.offset,
          own.size);
  }
  constructors +=
      formatv("static inline {0}({1}) {{\n{2}  return self;\n}\n\n",
              declare(spell(variant), name),
              parameters.empty() ? "void" : llvm::join(parameters, ", "), body);
}

void HeaderWriter::addGetters(Type variant, unsigned tag, StringRef name) {
  rc::Layout layout = layouts.get(variant, tag, module);
  for (auto [position, field] : llvm::enumerate(layout.fields)) {
    std::string type = spell(field.type);
    if (type.empty())
      continue;
    bool isFlag = field.type.isInteger(1);
    std::string body = formatv("  {0};\n  memset(&field, 0, sizeof field);\n",
                               declare(isFlag ? "uint8_t" : type, "field"));
    for (auto [slot, own] : llvm::zip_equal(
             field.slots, layouts.getStorage(field.type, module).slots))
      body += formatv(
          "  memcpy((char *)&field + {0}, (const char *)self + {1}, {2});\n",
          own.offset, slot.offset, own.size);
    std::string result = isFlag ? "field & 1" : "field";
    if (!isFlag && countSpareBits(field.type) != 0)
      result = formatv("({0})((int64_t)((uint64_t)field << {1}) >> {1})", type,
                       64 - field.type.getIntOrFloatBitWidth());
    constructors += formatv(
        "static inline {0}(const {1} *self) {{\n{2}  return {3};\n}\n\n",
        declare(type, createName(name + "_" + Twine(position))),
        isa<rc::ValueType>(variant) ? spell(variant) : "PareObject", body,
        result);
  }
}

void HeaderWriter::addType(rc::TypeOp declaration) {
  auto symbol = FlatSymbolRefAttr::get(declaration.getSymNameAttr());
  Type reference = rc::RefType::get(module.getContext(), symbol);
  Type value = rc::ValueType::get(module.getContext(), symbol);
  bool hasMakers = !declaration.isResource();
  for (auto [tag, constructor] :
       llvm::enumerate(declaration.getNames().getAsValueRange<StringAttr>())) {
    std::string stem = (declaration.getName() + "_" + constructor).str();
    constructors +=
        formatv("enum {{ {0} = {1} };\n\n", createName(stem + "_tag"), tag);
    if (hasMakers)
      addMaker(reference, tag, createName(stem));
    addGetters(reference, tag, stem);
    if (!defined.lookup(value).empty()) {
      addMaker(value, tag, createName(stem + "_value"));
      addGetters(value, tag, stem + "_value");
    }
  }
}

void HeaderWriter::addTypes() {
  auto declarations = module.getOps<rc::TypeOp>();
  // Only a type that is a value somewhere gets the functions of one.
  for (rc::TypeOp declaration : declarations)
    declaration.getFields().walk([&](rc::ValueType type) { spell(type); });
  for (rc::TypeOp declaration : declarations)
    addType(declaration);
}

std::string HeaderWriter::finish() {
  return formatv(R"(// Generated by Pare.
//
// Each function returns true, or false if a check failed. It then fills `error`,
// unless that is null, and leaves the results unset. It takes over its owned
// arguments either way, and its results are owned.

#ifndef {0}
#define {0}

#include <string.h>

{1}
#ifdef __cplusplus
extern "C" {{
#endif

{2}{3}{4}
#ifdef __cplusplus
}
#endif

#endif // {0}
)",
                 createName("H"), kRuntimeHeaders, types, constructors,
                 functions);
}

Library pare::describeLibrary(ModuleOp module, StringRef prefix,
                              bool isAtomic) {
  HeaderWriter header(module, prefix, isAtomic);
  // Functions get the first choice of names.
  SmallVector<std::pair<func::FuncOp, std::string>> named;
  for (auto function : module.getOps<func::FuncOp>())
    if (isExportable(function))
      named.emplace_back(function, header.createName(function.getName()));
  Library library;
  for (auto &[function, name] : named)
    if (succeeded(header.addFunction(function, name)))
      addExport(library, function, name, header.layouts);
  header.addTypes();
  library.header = header.finish();
  return library;
}
