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
  bool isValue = succeeded(parser.parseOptionalKeyword("value"));
  SMLoc start = parser.getCurrentLocation();
  SymbolRefAttr both;
  if (parser.parseAttribute(both, parser.getBuilder().getNoneType()))
    return failure();
  if (both.getNestedReferences().size() != 1)
    return parser.emitError(start, "expected @Type::@Constructor");
  auto declaration = FlatSymbolRefAttr::get(both.getRootReference());
  type = isValue ? Type(ValueType::get(parser.getContext(), declaration))
                 : RefType::get(parser.getContext(), declaration);
  name = both.getLeafReference();
  return success();
}

void rc::printQualifiedConstructor(OpAsmPrinter &printer, Operation *,
                                   Type type, StringAttr name) {
  printer << (isa<ValueType>(type) ? "value " : "")
          << SymbolRefAttr::get(getDeclarationName(type).getAttr(),
                                FlatSymbolRefAttr::get(name));
}

/// Given a type, the parser takes none from after a string.
ParseResult rc::parseElements(OpAsmParser &parser, Attribute &value) {
  return parser.parseAttribute(value, parser.getBuilder().getNoneType());
}

void rc::printElements(OpAsmPrinter &printer, Operation *, Attribute value) {
  printer.printAttributeWithoutType(value);
}

ParseResult rc::parseVisibility(OpAsmParser &parser, StringAttr &visibility) {
  StringRef word;
  if (succeeded(
          parser.parseOptionalKeyword(&word, {"public", "private", "nested"})))
    visibility = parser.getBuilder().getStringAttr(word);
  return success();
}

void rc::printVisibility(OpAsmPrinter &printer, Operation *,
                         StringAttr visibility) {
  if (visibility)
    printer << ' ' << visibility.getValue();
}

ParseResult rc::parseInitial(OpAsmParser &parser, TypeAttr type,
                             Attribute &initial) {
  if (failed(parser.parseOptionalEqual()))
    return success();
  if (type.getValue().isIntOrIndexOrFloat())
    return parser.parseAttribute(initial, type.getValue());
  if (!getDeclarationName(type.getValue()))
    return parseElements(parser, initial);
  StringAttr constructor;
  ParseResult result = parser.parseSymbolName(constructor);
  initial = constructor;
  return result;
}

void rc::printInitial(OpAsmPrinter &printer, Operation *, TypeAttr type,
                      Attribute initial) {
  if (!initial)
    return;
  printer << " = ";
  if (getDeclarationName(type.getValue()))
    printer.printSymbolName(cast<StringAttr>(initial));
  else
    printer.printAttributeWithoutType(initial);
}
