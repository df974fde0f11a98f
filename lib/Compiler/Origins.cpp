//===- Origins.cpp - Tracing optimized code to its source -----------------===//

#include "Origins.h"

#include "Frames.h"

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;

static std::string getText(SMRange range) {
  return {range.Start.getPointer(), range.End.getPointer()};
}

static DenseMap<Value, std::string> readNames(const AsmParserState &state) {
  DenseMap<Value, std::string> names;
  for (const auto &block : state.getBlockDefs())
    for (auto [argument, definition] :
         llvm::zip(block.block->getArguments(), block.arguments))
      names[argument] = getText(definition.loc);
  for (const auto &definition : state.getOpDefs()) {
    unsigned end = definition.op->getNumResults();
    for (const auto &group : llvm::reverse(definition.resultGroups)) {
      unsigned size = end - group.startIndex;
      for (unsigned i = 0; i < size; ++i)
        names[definition.op->getResult(group.startIndex + i)] =
            getText(group.definition.loc) +
            (size > 1 ? "#" + std::to_string(i) : "");
      end = group.startIndex;
    }
  }
  return names;
}

/// What a name location or debug information calls `value`.
static std::string findGivenName(Value value) {
  if (auto given = dyn_cast<NameLoc>(value.getLoc())) {
    auto result = dyn_cast<OpResult>(value);
    bool isOneOfSeveral = result && result.getOwner()->getNumResults() > 1;
    return given.getName().str() +
           (isOneOfSeveral ? "#" + std::to_string(result.getResultNumber())
                           : "");
  }
  for (Operation *user : value.getUsers())
    if (auto debug = dyn_cast<LLVM::DbgValueOp>(user))
      if (StringAttr name = debug.getVarInfo().getName();
          name && debug.getLocationExpr().getOperations().empty())
        return name.str();
  return "";
}

bool pare::isNumber(StringRef name) {
  name.consume_front("%");
  name.consume_front("arg");
  return llvm::all_of(name.split('#').first, llvm::isDigit);
}

Location Origins::mark(Location loc, Origin origin) {
  const Origin *stored = &origins.emplace_back(std::move(origin));
  return OpaqueLoc::get<const Origin *>(stored, loc);
}

OwningOpRef<ModuleOp> Origins::copyAndMark(ModuleOp module,
                                           const AsmParserState *names) {
  DenseMap<Value, std::string> written;
  if (names)
    written = readNames(*names);
  auto getName = [&](Value value) {
    // A front end's name says more than the number that a printer gave it.
    std::string name = written.lookup(value);
    std::string given = isNumber(name) ? findGivenName(value) : "";
    return given.empty() ? name : "%" + given;
  };

  IRMapping copies;
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>(module->clone(copies));
  module.walk([&](Operation *op) {
    copies.lookup(op)->setLoc(
        mark(op->getLoc(),
             {.kind = op->getName(),
              .names = llvm::map_to_vector<1>(op->getResults(), getName)}));
  });
  module.walk([&](Block *block) {
    for (BlockArgument argument : block->getArguments())
      copies.lookup(argument).setLoc(
          mark(argument.getLoc(), {.kind = {}, .names = {getName(argument)}}));
  });
  return copy;
}

void Origins::markCheck(Operation *check) {
  check->setLoc(mark(check->getLoc(),
                     {.kind = check->getName(), .names = {}, .isCheck = true}));
}

const Origin *pare::getOrigin(Location loc) {
  // The search meets a callee before its caller.
  const Origin *origin = nullptr;
  loc->walk([&](Location inner) {
    origin = OpaqueLoc::getUnderlyingLocationOrNull<const Origin *>(inner);
    return origin ? WalkResult::interrupt() : WalkResult::advance();
  });
  return origin;
}

StringRef pare::getSourceName(Value value) {
  // Passes give the ops that they add the location of some other op.
  const Origin *origin = getOrigin(value.getLoc());
  if (!origin)
    return {};
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return origin->kind ? StringRef() : origin->names.front();
  Operation *op = result.getOwner();
  bool isVersioned = isa<scf::IfOp>(op) && origin->kind &&
                     origin->kind->hasInterface<LoopLikeOpInterface>();
  if ((origin->kind != op->getName() && !isVersioned) ||
      origin->names.size() != op->getNumResults())
    return {};
  return origin->names[result.getResultNumber()];
}

static SourcePosition toPosition(FileLineColLoc frame) {
  return {frame.getFilename().str(), frame.getLine(), frame.getColumn()};
}

SourcePosition pare::getPosition(Location loc) {
  Frames frames = getFrames(loc);
  return frames.empty() ? SourcePosition() : toPosition(frames.front());
}

std::vector<SourcePosition> pare::getCallSites(Location loc) {
  std::vector<SourcePosition> sites;
  if (Frames frames = getFrames(loc); !frames.empty())
    llvm::transform(llvm::drop_begin(frames), std::back_inserter(sites),
                    toPosition);
  return sites;
}
