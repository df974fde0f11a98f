//===- FormatVersion.h - The version in a dialect's bytecode ----*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_FORMATVERSION_H
#define PARE_LIB_DIALECT_FORMATVERSION_H

#include "mlir/Bytecode/BytecodeImplementation.h"

namespace mlir::pare {

/// Writes `Current`, and refuses a later version. A dialect that raises it has
/// to read the earlier ones, and upgrade them in `upgradeFromVersion`.
template <uint64_t Current>
struct FormatVersion : BytecodeDialectInterface {
  struct Stored : DialectVersion {
    uint64_t number = 0;
  };

  explicit FormatVersion(Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const override {
    writer.writeVarInt(Current);
  }

  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override {
    auto stored = std::make_unique<Stored>();
    if (failed(reader.readVarInt(stored->number)))
      return nullptr;
    if (stored->number <= Current)
      return stored;
    reader.emitError() << "this is version " << stored->number << " of the '"
                       << getDialect()->getNamespace()
                       << "' dialect, and this Pare reads up to version "
                       << Current;
    return nullptr;
  }
};

} // namespace mlir::pare

#endif // PARE_LIB_DIALECT_FORMATVERSION_H
