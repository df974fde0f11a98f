//===- Syntax.cpp - The parts of ops that have no stock format ------------===//

#include "Syntax.h"

#include "pare/Dialect/RC/IR/RCOps.h"

using namespace mlir;
using namespace mlir::pare;
using Delimiter = AsmParser::Delimiter;

ParseResult rc::parseConstructors(OpAsmParser &parser, ArrayAttr &names,
                                  ArrayAttr &fields) {
  Builder &builder = parser.getBuilder();
  SmallVector<Attribute> allNames, allFields;
  auto parseOne = [&]() -> ParseResult {
    std::string name;
    SmallVector<Type> types;
    if (parser.parseKeywordOrString(&name) ||
        parser.parseCommaSeparatedList(Delimiter::OptionalParen, [&] {
          return parser.parseType(types.emplace_back());
        }))
      return failure();
    allNames.push_back(builder.getStringAttr(name));
    allFields.push_back(builder.getTypeArrayAttr(types));
    return success();
  };
  if (parser.parseCommaSeparatedList(Delimiter::Braces, parseOne))
    return failure();
  names = builder.getArrayAttr(allNames);
  fields = builder.getArrayAttr(allFields);
  return success();
}

void rc::printConstructors(OpAsmPrinter &printer, Operation *, ArrayAttr names,
                           ArrayAttr fields) {
  printer << "{ ";
  llvm::interleaveComma(llvm::zip(names, fields), printer, [&](auto both) {
    printer.printKeywordOrString(cast<StringAttr>(std::get<0>(both)));
    if (auto types = cast<ArrayAttr>(std::get<1>(both)); !types.empty()) {
      printer << '(';
      llvm::interleaveComma(types.template getAsValueRange<TypeAttr>(),
                            printer);
      printer << ')';
    }
  });
  printer << " }";
}

ParseResult rc::parseConstructor(OpAsmParser &parser, StringAttr &name) {
  return parser.parseSymbolName(name);
}

void rc::printConstructor(OpAsmPrinter &printer, Operation *, StringAttr name) {
  printer.printSymbolName(name);
}

ParseResult rc::parseQualifiedConstructor(OpAsmParser &parser, Type &type,
                                          StringAttr &name) {
  SMLoc start = parser.getCurrentLocation();
  SymbolRefAttr both;
  if (parser.parseAttribute(both, parser.getBuilder().getNoneType()))
    return failure();
  if (both.getNestedReferences().size() != 1)
    return parser.emitError(start, "expected @Type::@Constructor");
  type = RefType::get(parser.getContext(),
                      FlatSymbolRefAttr::get(both.getRootReference()));
  name = both.getLeafReference();
  return success();
}

void rc::printQualifiedConstructor(OpAsmPrinter &printer, Operation *,
                                   Type type, StringAttr name) {
  printer << SymbolRefAttr::get(cast<RefType>(type).getDeclaration().getAttr(),
                                FlatSymbolRefAttr::get(name));
}
