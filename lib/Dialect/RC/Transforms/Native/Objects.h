//===- Objects.h - Which values name which objects --------------*- C++ -*-===//
//
// Values that are sure to be one array, or views of it, form an *object*.
// Objects that a select or a block argument may confuse form a *family*. A
// reference can pass from one object of a family to another, but never leaves
// it, so a family keeps its own objects alive whatever happens elsewhere. The
// exception is the *opaque* family of all that unknown ops take or give.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_OBJECTS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_OBJECTS_H

#include "ArrayFlow.h"

namespace mlir::pare::rc {

struct Object {
  static constexpr unsigned kOpaqueFamily = 0;

  bool isOpaque() const { return family == kOpaqueFamily; }

  /// The value whose definition dominates those of the others.
  Value root;
  /// The position among all objects.
  unsigned index = 0;
  unsigned family = 0;
  /// The caller keeps it alive throughout.
  bool isBorrowed = false;
  /// Its bit in a set of types that are tested for uniqueness.
  TypeSet type = 0;
};

class Objects {
public:
  Objects(const ArrayFlow &graph, CountEffectAnalysis &effects);

  const Object &operator[](Value value) const {
    return objects[numbers.at(value)];
  }
  ArrayRef<Object> getAll() const { return objects; }
  unsigned getNumFamilies() const { return numFamilies; }

  /// Whether `flow` gives an object a new value, as opposed to a second name.
  bool isDefinition(Flow flow) const {
    return !flow.from || numbers.at(flow.from) != numbers.at(flow.to);
  }

private:
  void findFamilies(const FlowGraph &graph);
  void findBorrowed(const ArrayFlow &graph);

  SmallVector<Object, 0> objects;
  DenseMap<Value, unsigned> numbers;
  unsigned numFamilies = 0;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_OBJECTS_H
