//===- Frames.cpp - The positions in a location ---------------------------===//

#include "Frames.h"

using namespace mlir;
using namespace mlir::pare;

Frames pare::getFrames(Location loc) {
  Frames frames;
  SmallVector<Location> pending = {loc};
  while (!pending.empty()) {
    Location next = pending.pop_back_val();
    if (auto call = next->findInstanceOf<CallSiteLoc>())
      pending.append({call.getCaller(), call.getCallee()});
    else if (auto range = next->findInstanceOf<FileLineColRange>())
      frames.push_back(FileLineColLoc::get(
          range.getFilename(), range.getStartLine(), range.getStartColumn()));
  }
  return frames;
}
