//===- Registration.cpp - Adding Pare to a tool ---------------------------===//

#include "pare/Pipelines/Registration.h"

#include "pare/Dialect/RC/IR/RCOps.h"

using namespace mlir;

void pare::registerDialects(DialectRegistry &registry) {
  registry.insert<rc::RCDialect>();
}

void pare::registerPasses() {}
