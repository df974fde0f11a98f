//===- Layout.h - Where native objects keep their fields --------*- C++ -*-===//
//
// An object is a header of 8 bytes, then the fields that are counted, then the
// others from the largest down. A closure has its code ahead of all fields.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_DIALECT_RC_IR_LAYOUT_H
#define PARE_DIALECT_RC_IR_LAYOUT_H

#include "pare/Dialect/RC/IR/RCOps.h"

namespace mlir::pare::rc {

inline constexpr unsigned kHeaderSize = 8;
inline constexpr unsigned kWordSize = 8;
inline constexpr unsigned kMaxFields = 255;
inline constexpr unsigned kMaxConstructors = 1 << 16;

struct Layout {
  struct Field {
    Type type;
    unsigned offset, size;
    bool isCounted;
  };

  /// In the order of their declaration.
  SmallVector<Field> fields;
  unsigned numCounted = 0;
  unsigned size = 0;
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

  /// Whether `type` is native, and no variant whose constructors all lack
  /// fields.
  bool isCounted(Type type, Operation *from);

  Layout get(TypeRange fields, Operation *from, unsigned start = kHeaderSize);
  Layout get(TypeOp declaration, unsigned tag);
  /// The type must have that constructor.
  Layout get(Type variant, StringRef constructor, Operation *from);

private:
  SymbolTableCollection *symbols;
  DenseMap<Operation *, Census> censuses;
};

/// Replaces `match` by `rc.tag`, `rc.field` and an `scf` branch.
void expandMatch(MatchOp match, TypeOp declaration, RewriterBase &rewriter);

/// Does so for each match below `root`.
void expandMatches(Operation *root, Layouts &layouts);

} // namespace mlir::pare::rc

#endif // PARE_DIALECT_RC_IR_LAYOUT_H
