//===- Proofs.cpp - Decisions in a form that others can check -------------===//
//
// From the bottom up:
//   Terms, Script   SMT-LIB terms, and the text of a query
//   Semantics       what each op computes, with its poison
//   Execution       the conditions on the way to each op
//   Obligations     what a claim or an invariant asks to be refuted
//   Reproducer      the slice of the IR that a claim needs
//
//===----------------------------------------------------------------------===//

#include "pare/Analysis/Proofs/Proofs.h"

#include "Obligations.h"
#include "Reproducer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::proofs;

static constexpr unsigned kNarrowWidth = 8;
static constexpr size_t kMaxNameLength = 40;

namespace {
class Writer {
public:
  Writer(Operation *root, ArrayRef<const Invariant *> invariants,
         StringRef directory);

  LogicalResult write(const Claim &claim, Prover prover);
  LogicalResult write(const Invariant &invariant);

private:
  /// Returns the name of the query's file, without its extension.
  FailureOr<std::string> writeQuery(Operation *point, StringRef kind,
                                    StringRef statement,
                                    function_ref<Query(Obligations &)> ask);
  LogicalResult writeFile(const Twine &name, StringRef text);
  Operation *getScope(Operation *op);
  Obligations &getObligations(Operation *scope, unsigned narrowing);

  Operation *root;
  StringRef directory;
  DenseMap<Operation *, SmallVector<const Invariant *>> invariantsByScope;
  std::map<std::pair<Operation *, unsigned>, Obligations> obligations;
  llvm::StringSet<> names;
};
} // namespace

//===----------------------------------------------------------------------===//
// Descriptions
//===----------------------------------------------------------------------===//

static std::string describe(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    return "argument " + std::to_string(argument.getArgNumber());
  return value.getDefiningOp()->getName().getStringRef().str();
}

static std::string describe(const Claim::Condition &condition) {
  return llvm::formatv("{0} is {1}", describe(condition.value),
                       condition.expected);
}

static std::string describe(const Claim::Comparison &test) {
  return llvm::formatv("{0} {1} {2}", describe(test.lhs),
                       stringifyEnum(test.predicate), describe(test.rhs));
}

static std::string describe(const Claim::NoWrap &exact) {
  return llvm::formatv("{0} of {1} and {2} has no {3} wrap",
                       getFunction(exact.kind), describe(exact.lhs),
                       describe(exact.rhs),
                       exact.isSigned ? "signed" : "unsigned");
}

static std::string describe(const Claim &claim) {
  return std::visit([](const auto &statement) { return describe(statement); },
                    claim.statement) +
         (claim.given ? " if " + describe(*claim.given) : "");
}

static std::string describe(const Invariant &invariant) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::ListSeparator separator(", or ");
  for (const Relation &relation : invariant.alternatives) {
    out << separator;
    for (const auto &[quantity, coefficient] : relation.summands) {
      out << coefficient << " * ";
      if (quantity.dimension)
        out << "size " << *quantity.dimension << " of ";
      else if (!quantity.isSigned)
        out << "unsigned ";
      out << describe(quantity.value) << " + ";
    }
    out << relation.constant;
    if (relation.modulus == 0)
      out << " >= 0";
    else
      out << " is a multiple of " << relation.modulus;
  }
  return text;
}

/// Escapes what the user wrote, so that it cannot leave its comment.
static std::string makeComment(StringRef prefix, StringRef kind,
                               StringRef statement, Operation *point) {
  std::string location, text;
  llvm::raw_string_ostream(location)
      << point->getName() << ' ' << point->getLoc();
  llvm::raw_string_ostream out(text);
  for (auto [key, value] :
       {std::pair<StringRef, StringRef>(kind, statement), {"at", location}}) {
    out << prefix << ' ' << key << ": ";
    for (char character : value)
      out << (llvm::isPrint(character) ? character : '?');
    out << '\n';
  }
  return text;
}

static std::string getFileStem(Operation *scope) {
  auto name =
      scope->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  std::string stem = name && !name.empty()
                         ? name.getValue().take_front(kMaxNameLength).str()
                         : "_";
  std::ranges::replace_if(
      stem, [](char character) { return !llvm::isAlnum(character); }, '_');
  return stem;
}

//===----------------------------------------------------------------------===//
// Writer
//===----------------------------------------------------------------------===//

Writer::Writer(Operation *root, ArrayRef<const Invariant *> invariants,
               StringRef directory)
    : root(root), directory(directory) {
  for (const Invariant *invariant : invariants)
    invariantsByScope[getScope(&invariant->block->front())].push_back(
        invariant);
}

Operation *Writer::getScope(Operation *op) {
  do
    op = op->getParentOp();
  while (op != root && !op->hasTrait<OpTrait::IsIsolatedFromAbove>());
  return op;
}

Obligations &Writer::getObligations(Operation *scope, unsigned narrowing) {
  return obligations
      .try_emplace({scope, narrowing}, scope, invariantsByScope[scope],
                   narrowing)
      .first->second;
}

LogicalResult Writer::writeFile(const Twine &name, StringRef text) {
  std::string path = (directory + "/" + name).str();
  if (std::error_code code = llvm::sys::writeFileWithEncoding(path, text))
    return emitError(root->getLoc(), "cannot write a proof: '")
           << path << "': " << code.message();
  return success();
}

FailureOr<std::string>
Writer::writeQuery(Operation *point, StringRef kind, StringRef statement,
                   function_ref<Query(Obligations &)> ask) {
  Operation *scope = getScope(point);
  std::string heading =
      makeComment(";", kind, statement, point) + "(set-logic QF_BV)\n";
  Script script = print(ask(getObligations(scope, 1)));
  // A digest keeps apart the files of passes that run at once.
  std::string name;
  for (uint64_t digest = llvm::xxh3_64bits(heading + script.text);
       name.empty() || !names.insert(name).second; ++digest)
    name = llvm::formatv("{0}-{1}-{2:x-16}", getFileStem(scope), kind, digest);
  if (failed(writeFile(name + ".smt2", heading + script.text)))
    return failure();

  unsigned narrowing =
      llvm::divideCeil(std::min(script.width, kIndexWidth), kNarrowWidth);
  if (script.isNonlinear && narrowing > 1 &&
      failed(writeFile(name + ".narrow.smt2",
                       heading +
                           print(ask(getObligations(scope, narrowing))).text)))
    return failure();
  return name;
}

LogicalResult Writer::write(const Claim &claim, Prover prover) {
  std::string statement = describe(claim);
  FailureOr<std::string> name =
      writeQuery(claim.point, "claim", statement,
                 [&](Obligations &scope) { return scope.refute(claim); });
  if (failed(name) || !prover)
    return name;
  std::string text = makeComment("//", "claim", statement, claim.point);
  llvm::raw_string_ostream out(text);
  makeReproducer(root, claim, *name, prover)
      .get()
      ->print(out, OpPrintingFlags().enableDebugInfo());
  return writeFile(*name + ".mlir", text);
}

LogicalResult Writer::write(const Invariant &invariant) {
  std::string statement = describe(invariant);
  Operation *first = &invariant.block->front(), *function = getScope(first);
  if (!invariant.block->isEntryBlock() || first->getParentOp() != function) {
    for (bool isBase : {true, false})
      if (failed(writeQuery(first, isBase ? "base" : "step", statement,
                            [&](Obligations &scope) {
                              return scope.refute(invariant, isBase);
                            })))
        return failure();
    return success();
  }

  // Who may enter the function is not taken on trust either.
  SmallVector<Operation *> users = getUsers(function, root);
  auto isCall = [&](Operation *user) {
    auto call = dyn_cast<CallOpInterface>(user);
    return call &&
           llvm::equal(call.getArgOperands().getTypes(),
                       invariant.block->getArgumentTypes()) &&
           call.resolveCallable() == function;
  };
  if (function == root || !mayBeClosed(function) ||
      !llvm::all_of(users, isCall))
    return writeQuery(first, "call", statement, [](Obligations &scope) {
      return scope.makeSatisfiable();
    });
  for (Operation *call : users)
    if (failed(writeQuery(call, "call", statement, [&](Obligations &scope) {
          return scope.refute(invariant, cast<CallOpInterface>(call));
        })))
      return failure();
  return success();
}

LogicalResult pare::writeProofs(Operation *root, ArrayRef<Claim> claims,
                                ArrayRef<const Invariant *> invariants,
                                StringRef directory, Prover prover) {
  if (std::error_code error = llvm::sys::fs::create_directories(directory))
    return emitError(root->getLoc(), "cannot create '")
           << directory << "' for the proofs: " << error.message();
  Writer writer(root, invariants, directory);
  for (const Claim &claim : claims)
    if (failed(writer.write(claim, prover)))
      return failure();
  for (const Invariant *invariant : invariants)
    if (failed(writer.write(*invariant)))
      return failure();
  return success();
}
