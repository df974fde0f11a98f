//===- Syntax.h - The parts of ops that have no stock format ----*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_IR_SYNTAX_H
#define PARE_LIB_DIALECT_RC_IR_SYNTAX_H

#include "mlir/IR/OpImplementation.h"

namespace mlir::pare::rc {

/// `{ Nil, Cons(i64) }`
ParseResult parseConstructors(OpAsmParser &parser, ArrayAttr &names,
                              ArrayAttr &fields);
void printConstructors(OpAsmPrinter &printer, Operation *, ArrayAttr names,
                       ArrayAttr fields);

/// `@Cons`
ParseResult parseConstructor(OpAsmParser &parser, StringAttr &name);
void printConstructor(OpAsmPrinter &printer, Operation *, StringAttr name);

/// `@List::@Cons` or `value @Option::@Some`
ParseResult parseQualifiedConstructor(OpAsmParser &parser, Type &type,
                                      StringAttr &name);
void printQualifiedConstructor(OpAsmPrinter &printer, Operation *, Type type,
                               StringAttr name);

/// `"text"`, `array<i64: 1, 2>` or `[]`
ParseResult parseElements(OpAsmParser &parser, Attribute &value);
void printElements(OpAsmPrinter &printer, Operation *, Attribute value);

/// `private`, or nothing
ParseResult parseVisibility(OpAsmParser &parser, StringAttr &visibility);
void printVisibility(OpAsmPrinter &printer, Operation *, StringAttr visibility);

/// `= 0`, `= "text"`, `= @Nil`, or nothing
ParseResult parseInitial(OpAsmParser &parser, TypeAttr type,
                         Attribute &initial);
void printInitial(OpAsmPrinter &printer, Operation *, TypeAttr type,
                  Attribute initial);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_IR_SYNTAX_H
