//===- Match.cpp - rc.match -----------------------------------------------===//

#include "Variants.h"

#include "pare/Support/Forks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

ParseResult MatchOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand object;
  Type type;
  if (parser.parseOperand(object) ||
      parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(type) ||
      parser.resolveOperand(object, type, state.operands) ||
      parser.parseOptionalArrowTypeList(state.types))
    return failure();

  auto parseArm = [&](ArrayRef<OpAsmParser::Argument> fields) -> ParseResult {
    Region *arm = state.addRegion();
    if (parser.parseRegion(*arm, fields))
      return failure();
    ensureTerminator(*arm, parser.getBuilder(), state.location);
    return success();
  };
  SmallVector<Attribute> cases;
  while (succeeded(parser.parseOptionalKeyword("case"))) {
    StringAttr name;
    SmallVector<OpAsmParser::Argument> fields;
    if (parser.parseSymbolName(name) ||
        parser.parseArgumentList(fields, AsmParser::Delimiter::OptionalParen,
                                 /*allowType=*/true) ||
        parseArm(fields))
      return failure();
    cases.push_back(name);
  }
  state.getOrAddProperties<Properties>().cases =
      parser.getBuilder().getArrayAttr(cases);
  return succeeded(parser.parseOptionalKeyword("default")) ? parseArm({})
                                                           : success();
}

void MatchOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getObject();
  printer.printOptionalAttrDict(
      (*this)->getDiscardableAttrDictionary().getValue());
  printer << " : " << Type(getObject().getType());
  printer.printOptionalArrowTypeList(getResultTypes());
  for (auto [number, arm] : llvm::enumerate(getArms())) {
    printer.printNewline();
    if (number == getCases().size()) {
      printer << "default";
    } else {
      printer << "case ";
      printer.printSymbolName(cast<StringAttr>(getCases()[number]));
    }
    if (arm.getNumArguments() != 0) {
      printer << '(';
      llvm::interleaveComma(
          arm.getArguments(), printer,
          [&](BlockArgument field) { printer.printRegionArgument(field); });
      printer << ')';
    }
    printer << ' ';
    printer.printRegion(arm, /*printEntryBlockArgs=*/false,
                        /*printBlockTerminators=*/getNumResults() != 0);
  }
}

LogicalResult MatchOp::verifyRegions() {
  size_t numCases = getCases().size();
  if (getArms().empty() || getArms().size() - numCases > 1)
    return emitOpError("needs a region for each case, and at most one default");
  if (getArms().size() > numCases && getArms().back().getNumArguments() != 0)
    return emitOpError("has a default with fields");
  for (Region &arm : getArms())
    if (Operation &yield = arm.front().back();
        yield.getOperandTypes() != getResultTypes())
      return yield.emitOpError("must yield the results of its match, (")
             << getResultTypes() << ")";
  return success();
}

LogicalResult MatchOp::verifySymbolUses(SymbolTableCollection &symbols) {
  Type type = getObject().getType();
  TypeOp declaration = findDeclaration(*this, type, symbols);
  if (!declaration)
    return failure();
  DenseSet<Attribute> seen;
  for (auto [name, arm] :
       llvm::zip(getCases().getAsRange<StringAttr>(), getArms())) {
    auto fields = findFields(*this, type, name, symbols);
    if (failed(fields))
      return failure();
    if (!seen.insert(name).second)
      return emitOpError("has two cases for '") << name.getValue() << "'";
    if (!llvm::equal(*fields, arm.getArgumentTypes()))
      return emitOpError("needs fields of (")
             << *fields << ") in the case for '" << name.getValue() << "'";
  }
  if (getArms().size() == getCases().size())
    for (StringAttr name : declaration.getNames().getAsRange<StringAttr>())
      if (!seen.contains(name))
        return emitOpError("has no case for '")
               << name.getValue() << "', and no default";
  return success();
}

/// Has the case load its fields, and end as a region of `scf` does.
static void expandArm(MatchOp match, Region &arm, RewriterBase &rewriter) {
  Block &block = arm.front();
  rewriter.setInsertionPointToStart(&block);
  for (BlockArgument field : block.getArguments())
    rewriter.replaceAllUsesWith(
        field, FieldOp::create(
                   rewriter, field.getLoc(), field.getType(), match.getObject(),
                   cast<StringAttr>(match.getCases()[arm.getRegionNumber()]),
                   field.getArgNumber()));
  block.eraseArguments(0, block.getNumArguments());
  Operation *yield = block.getTerminator();
  rewriter.setInsertionPoint(yield);
  rewriter.replaceOpWithNewOp<scf::YieldOp>(yield, yield->getOperands());
}

static void expandMatch(MatchOp match, TypeOp declaration,
                        RewriterBase &rewriter) {
  MutableArrayRef<Region> arms = match.getArms();
  for (Region &arm : arms)
    expandArm(match, arm, rewriter);
  if (arms.size() == 1)
    return replaceByBlock(rewriter, match, arms.front().front());

  // The last arm is the default, whether or not it has a name.
  SmallVector<int64_t> tags;
  for (Attribute name : match.getCases().getValue().take_front(arms.size() - 1))
    tags.push_back(declaration.getTag(cast<StringAttr>(name)));
  rewriter.setInsertionPoint(match);
  Location loc = match.getLoc();
  Value tag = TagOp::create(rewriter, loc, match.getObject());
  Operation *branch = nullptr;
  if (arms.size() == 2)
    branch = scf::IfOp::create(
        rewriter, loc, match.getResultTypes(),
        arith::CmpIOp::create(
            rewriter, loc, arith::CmpIPredicate::eq, tag,
            arith::ConstantIndexOp::create(rewriter, loc, tags.front())),
        /*addThenBlock=*/false, /*addElseBlock=*/false);
  else
    branch = scf::IndexSwitchOp::create(rewriter, loc, match.getResultTypes(),
                                        tag, tags, tags.size());
  // A switch has its default first.
  size_t shift = arms.size() == 2 ? 0 : 1;
  for (auto [number, arm] : llvm::enumerate(arms)) {
    Region &target = branch->getRegion((number + shift) % arms.size());
    rewriter.inlineRegionBefore(arm, target, target.end());
  }
  rewriter.replaceOp(match, branch);
}

void rc::expandMatches(Operation *root, Layouts &layouts) {
  IRRewriter rewriter(root->getContext());
  root->walk([&](MatchOp match) {
    expandMatch(match,
                layouts.getDeclaration(match.getObject().getType(), match),
                rewriter);
  });
}

LogicalResult MatchOp::canonicalize(MatchOp match, PatternRewriter &rewriter) {
  TypeOp declaration =
      Layouts().getDeclaration(match.getObject().getType(), match);
  if (declaration)
    expandMatch(match, declaration, rewriter);
  return success(declaration != nullptr);
}
