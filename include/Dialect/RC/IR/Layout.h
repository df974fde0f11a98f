//===- Layout.h - Where native objects keep their fields --------*- C++ -*-===//
//
// An object is a header of 8 bytes, then the slots that are counted, then the
// others from the largest down. A closure has its code ahead of them all, and a
// resource its finalizer. A field is one slot, or those of its value.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_DIALECT_RC_IR_LAYOUT_H
#define PARE_DIALECT_RC_IR_LAYOUT_H

#include "pare/Dialect/RC/IR/RCOps.h"

#include <map>

namespace mlir::pare::rc {

inline constexpr unsigned kHeaderSize = 8;
inline constexpr unsigned kWordSize = 8;
inline constexpr unsigned kMaxFields = 255;
inline constexpr unsigned kMaxConstructors = 1 << 16;
inline constexpr unsigned kMaxValueDepth = 64;

struct Slot {
  /// A reference or a scalar. One that constructors share may be of neither's
  /// own type.
  Type type;
  unsigned size;
  unsigned offset = 0;
  /// Its rank in memory.
  unsigned position = 0;

  bool isCounted() const { return isNative(type); }
};

struct Layout {
  struct Field {
    Type type;
    /// In the order that they have in the field's own type.
    SmallVector<Slot, 1> slots;
  };

  /// In the order of their declaration.
  SmallVector<Field, 4> fields;
  unsigned numSlots = 0, numCounted = 0;
  unsigned size = 0;
};

/// How a type lies in a field or an element.
struct Storage {
  /// In the order of memory.
  SmallVector<Slot, 2> slots;
  /// The position of the slot that holds a value's tag.
  std::optional<unsigned> tag;
  unsigned numCounted = 0;
  /// The distance between elements.
  unsigned size = 0;
  /// How deeply values nest in it.
  unsigned depth = 0;
  /// Why the type cannot be stored, as the end of a sentence.
  StringRef flaw;
};

/// What the constructors of a variant type have in common.
struct Census {
  unsigned numBoxed = 0, numBare = 0;
  /// The tag of some constructor with fields, and of some without.
  unsigned boxed = 0, bare = 0;
};

/// Looks up the declarations of variant types, as seen from some op.
class Layouts {
public:
  /// Without `symbols`, each lookup searches the module.
  explicit Layouts(SymbolTableCollection *symbols = nullptr)
      : symbols(symbols) {}

  /// Null if `type` is no variant, or is not declared.
  TypeOp getDeclaration(Type type, Operation *from);
  Census getCensus(TypeOp declaration);
  bool isResource(Type type, Operation *from);

  /// Whether `type` is native, and may be or hold anything but an immediate.
  bool isCounted(Type type, Operation *from);

  Storage getStorage(Type type, Operation *from);
  /// Emits an error at `op` unless all the values in `type` can be stored.
  LogicalResult verifyValues(Type type, Operation *op);

  Layout get(TypeRange fields, Operation *from, unsigned start = kHeaderSize);
  /// The layout of an object, or the places of the fields among a value's
  /// slots.
  Layout get(Type variant, unsigned tag, Operation *from);
  /// The type must have that constructor.
  Layout get(Type variant, StringRef constructor, Operation *from);

private:
  const Storage &getStorageOfValue(TypeOp declaration);
  Storage shareSlots(TypeOp declaration);

  SymbolTableCollection *symbols;
  DenseMap<Operation *, Census> censuses;
  std::map<Operation *, Storage> values;
  unsigned depth = 0;
};

/// Does so for each match below `root`.
void expandMatches(Operation *root, Layouts &layouts);

} // namespace mlir::pare::rc

#endif // PARE_DIALECT_RC_IR_LAYOUT_H
