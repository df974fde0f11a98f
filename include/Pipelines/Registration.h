//===- Registration.h - Adding Pare to a tool -------------------*- C++ -*-===//

#ifndef PARE_PIPELINES_REGISTRATION_H
#define PARE_PIPELINES_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::pare {

/// Adds Pare's dialects and their interfaces to `registry`.
void registerDialects(DialectRegistry &registry);

/// Makes Pare's passes and pipelines available by name.
void registerPasses();

} // namespace mlir::pare

#endif // PARE_PIPELINES_REGISTRATION_H
