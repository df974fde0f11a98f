//===- Frames.cpp - The positions in a location ---------------------------===//

#include "Frames.h"

using namespace mlir;
using namespace mlir::pare;

static void addFrames(Location loc, Frames &frames) {
  size_t before = frames.size();
  if (auto position = dyn_cast<FileLineColRange>(loc)) {
    frames.push_back(FileLineColLoc::get(position.getFilename(),
                                         position.getStartLine(),
                                         position.getStartColumn()));
  } else if (auto site = dyn_cast<CallSiteLoc>(loc)) {
    addFrames(site.getCallee(), frames);
    addFrames(site.getCaller(), frames);
  } else if (auto named = dyn_cast<NameLoc>(loc)) {
    addFrames(named.getChildLoc(), frames);
  } else if (auto opaque = dyn_cast<OpaqueLoc>(loc)) {
    addFrames(opaque.getFallbackLocation(), frames);
  } else if (auto fused = dyn_cast<FusedLoc>(loc)) {
    for (Location part : fused.getLocations())
      if (frames.size() == before)
        addFrames(part, frames);
  }
}

Frames pare::getFrames(Location loc) {
  Frames frames;
  addFrames(loc, frames);
  return frames;
}
