//===- Program.h - The analyses that all recursions share -------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_PROGRAM_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_PROGRAM_H

#include "Behaviour.h"
#include "Slots.h"
#include "pare/Support/AddressTakers.h"

namespace mlir::pare::recursion {

struct Program {
  explicit Program(Operation *root) : calls(root), addressTakers(root) {}

  Calls calls;
  AddressTakers addressTakers;
  Behaviours behaviours{calls};
  Captures captures{calls};
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_PROGRAM_H
