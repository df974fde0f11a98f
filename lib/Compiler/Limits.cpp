//===- Limits.cpp - The largest input that is accepted --------------------===//

#include "Limits.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;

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
  if (text.starts_with('!') || text.starts_with('#') || llvm::isAlpha(text[0]))
    return text.take_front(1 + text.drop_front()
                                   .take_while([](char it) {
                                     return llvm::isAlnum(it) ||
                                            StringRef("$._-").contains(it);
                                   })
                                   .size());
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
    if (StringRef("([{<").contains(first)) {
      open.push_back(first);
    } else if (first == '>' && open.ends_with("<")) {
      open.pop_back();
    } else if (StringRef(")]}").contains(first)) {
      // An integer set may have left a `<` that was a comparison.
      while (!open.empty() && open.pop_back_val() == '<') {
      }
    }
    deepest =
        std::max(deepest, open.size() + (isAlias ? aliases.lookup(token) : 0));
    if (deepest > pare::kMaxBracketDepth)
      return token.data();
  }
  return nullptr;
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
  const char *excess = isBytecode(source) ? nullptr : findExcess(bytes);
  if (!excess)
    return success();
  StringRef before = bytes.take_front(excess - bytes.data());
  return emitError(
             locate(before.count('\n') + 1, before.size() - before.rfind('\n')))
         << "brackets nest more than " << kMaxBracketDepth << " deep";
}

LogicalResult pare::checkLimits(Operation *root) {
  SmallVector<std::pair<Operation *, unsigned>> pending = {{root, 0}};
  unsigned numOps = 0;
  while (!pending.empty()) {
    auto [op, depth] = pending.pop_back_val();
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
