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

/// `@List::@Cons`
ParseResult parseQualifiedConstructor(OpAsmParser &parser, Type &type,
                                      StringAttr &name);
void printQualifiedConstructor(OpAsmPrinter &printer, Operation *, Type type,
                               StringAttr name);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_IR_SYNTAX_H
