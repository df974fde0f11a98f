//===- Limits.cpp - The largest input that is accepted --------------------===//

#include "Limits.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;

static constexpr StringLiteral kOperators[] = {"+",        "-",       "*",
                                               "floordiv", "ceildiv", "mod"};

static StringRef takeString(StringRef text) {
  size_t end = 1;
  while (end < text.size() && text[end] != '"' && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return text.take_front(end + 1);
}

/// A comment, a string, a name, an arrow or one character.
static StringRef takeToken(StringRef text) {
  if (text.starts_with("//"))
    return text.take_until([](char it) { return it == '\n' || it == '\r'; });
  if (text.starts_with('"'))
    return takeString(text);
  bool isAlias = text.starts_with('!') || text.starts_with('#');
  auto isInName = [&](char it) {
    return llvm::isAlnum(it) ||
           StringRef(isAlias ? "$._-" : "$._").contains(it);
  };
  if (isAlias || llvm::isAlpha(text[0]))
    return text.take_front(1 + text.drop_front().take_while(isInName).size());
  return text.take_front(text.starts_with("->") ? 2 : 1);
}

/// Returns where brackets first nest too deeply, or null. An alias counts with
/// those of its definition.
static const char *findExcess(StringRef text) {
  SmallString<64> open;
  llvm::StringMap<size_t> aliases;
  // A definition is taken to reach up to the next one, or to a module or a
  // symbol.
  StringRef defined;
  size_t deepest = 0;
  while (!text.empty()) {
    StringRef token = takeToken(text);
    text = text.drop_front(token.size());
    char first = token.front();
    bool isAlias = first == '!' || first == '#';
    if (open.empty() && (isAlias ? text.ltrim().starts_with('=')
                                 : first == '@' || token == "module")) {
      aliases[std::exchange(defined, isAlias ? token : "")] = deepest;
      deepest = 0;
    }
    // An affine expression is as deep as it has operators.
    while (open.ends_with("+") && StringRef(",:=>]}").contains(first))
      open.pop_back();
    if (llvm::is_contained(kOperators, token)) {
      open.push_back('+');
    } else if (StringRef("([{<").contains(first)) {
      open.push_back(first);
    } else if (size_t last = open.str().find_last_not_of('+');
               first == ')' && last != StringRef::npos && open[last] == '(') {
      // Its operators go on counting.
      open.erase(open.begin() + last);
    } else if (first == '>' && open.ends_with("<")) {
      open.pop_back();
    } else if (StringRef(")]}").contains(first)) {
      // An integer set may have left a `<` that was a comparison.
      while (!open.empty() && StringRef("<+").contains(open.pop_back_val())) {
      }
    }
    deepest =
        std::max(deepest, open.size() + (isAlias ? aliases.lookup(token) : 0));
    if (deepest > pare::kMaxBracketDepth)
      return token.data();
  }
  return nullptr;
}

/// Bytecode holds affine maps and sets as text, each up to a zero byte.
static bool hasDeepAffineText(StringRef bytes) {
  while (!bytes.empty()) {
    auto [text, rest] = bytes.substr(bytes.find("affine_")).split('\0');
    if ((text.starts_with("affine_map<") || text.starts_with("affine_set<")) &&
        findExcess(text))
      return true;
    bytes = rest;
  }
  return false;
}

LogicalResult pare::checkLimits(llvm::MemoryBufferRef source,
                                MLIRContext &context) {
  StringRef bytes = source.getBuffer();
  auto locate = [&](unsigned line, unsigned column) {
    return FileLineColLoc::get(&context, source.getBufferIdentifier(), line,
                               column);
  };
  if (bytes.size() > kMaxSourceBytes)
    return emitError(UnknownLoc::get(&context))
           << "cannot read '" << source.getBufferIdentifier()
           << "': it has more than " << (kMaxSourceBytes >> 20) << " MiB";
  if (isBytecode(source) && hasDeepAffineText(bytes))
    return emitError(locate(0, 0), "an affine expression nests more than ")
           << kMaxBracketDepth << " deep";
  const char *excess = isBytecode(source) ? nullptr : findExcess(bytes);
  if (!excess)
    return success();
  StringRef before = bytes.take_front(excess - bytes.data());
  return emitError(
             locate(before.count('\n') + 1, before.size() - before.rfind('\n')))
         << "brackets and operators nest more than " << kMaxBracketDepth
         << " deep";
}

namespace {
/// Measures attributes, types and locations, which bytecode nests at will.
class Gauge {
public:
  /// Reports at `op`, without printing what is too deep for that.
  LogicalResult check(Operation *op);

private:
  using Element = PointerUnion<Attribute, Type>;
  unsigned measure(Element root);

  DenseMap<Element, unsigned> heights;
};
} // namespace

unsigned Gauge::measure(Element root) {
  // An element comes up twice: to push its parts, and to take their height.
  SmallVector<std::pair<Element, bool>> pending = {{root, false}};
  while (!pending.empty()) {
    auto [element, isOpen] = pending.pop_back_val();
    if (!isOpen && !heights.try_emplace(element, 0).second)
      continue;
    if (!isOpen)
      pending.emplace_back(element, true);
    unsigned below = 0;
    auto visit = [&](auto part) {
      if (isOpen)
        below = std::max(below, heights.lookup(part));
      else
        pending.emplace_back(part, false);
    };
    if (auto type = dyn_cast<Type>(element))
      type.walkImmediateSubElements(visit, visit);
    else
      cast<Attribute>(element).walkImmediateSubElements(visit, visit);
    if (isOpen)
      heights[element] = below + 1;
  }
  return heights.lookup(root);
}

/// LLVM spells out each element of a constant, unless all are zero.
static bool isHugeConstant(NamedAttribute attribute) {
  auto splat = dyn_cast<SplatElementsAttr>(attribute.getValue());
  return splat && splat.getNumElements() > pare::kMaxConstantElements &&
         llvm::any_of(splat.getRawData(), [](char byte) { return byte != 0; });
}

LogicalResult Gauge::check(Operation *op) {
  auto isDeep = [&](Element element) {
    return measure(element) > pare::kMaxAttributeDepth;
  };
  auto isDeepValue = [&](Value value) {
    return isDeep(value.getType()) || isDeep(LocationAttr(value.getLoc()));
  };
  bool isLost = isDeep(LocationAttr(op->getLoc()));
  DictionaryAttr attributes = op->getAttrDictionary();
  bool isTooDeep = isLost || isDeep(attributes) ||
                   llvm::any_of(op->getResults(), isDeepValue);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      isTooDeep |= llvm::any_of(block.getArguments(), isDeepValue);
  if (isTooDeep)
    return emitError(isLost ? UnknownLoc::get(op->getContext()) : op->getLoc(),
                     "attributes, types or locations nest more than ")
           << pare::kMaxAttributeDepth << " deep";
  if (llvm::any_of(attributes, isHugeConstant))
    return emitError(op->getLoc(), "a constant that is not zero has more than ")
           << pare::kMaxConstantElements << " elements";
  return success();
}

LogicalResult pare::checkLimits(Operation *root) {
  Gauge gauge;
  SmallVector<std::pair<Operation *, unsigned>> pending = {{root, 0}};
  unsigned numOps = 0;
  while (!pending.empty()) {
    auto [op, depth] = pending.pop_back_val();
    if (failed(gauge.check(op)))
      return failure();
    if (++numOps > kMaxOps)
      return emitError(root->getLoc(), "the module has more than ")
             << kMaxOps << " ops";
    if (depth > kMaxRegionDepth)
      return emitError(op->getLoc(), "regions nest more than ")
             << kMaxRegionDepth << " deep";
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        pending.emplace_back(&inner, depth + 1);
  }
  return success();
}
