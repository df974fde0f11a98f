//===- SharedTile.cpp - Boxes that a block keeps in shared memory ---------===//

#include "SharedTile.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::kernel;

/// Loads share a tile if their subscripts are this close to the first one's.
static constexpr int64_t kMaxHalo = 8;
/// A tile holds at most so many elements for each that is loaded.
static constexpr int64_t kMaxSparseness = 2;

bool LinearLoad::variesWith(Value variable) const {
  return llvm::any_of(coordinates, [&](const Linear &subscript) {
    return subscript.factors.contains(variable);
  });
}

bool LinearLoad::isContiguousAlong(Value variable) const {
  return !coordinates.empty() &&
         std::abs(coordinates.back().factors.lookup(variable)) == 1 &&
         llvm::none_of(llvm::drop_end(coordinates), [&](const Linear &outer) {
           return outer.factors.contains(variable);
         });
}

int64_t SharedTile::getBytes() const {
  return size * getElementBytes(buffer.getType());
}

static bool areNeighbours(LinearLoad lhs, LinearLoad rhs) {
  return lhs.op.getMemRef() == rhs.op.getMemRef() &&
         llvm::equal(lhs.coordinates, rhs.coordinates,
                     [](const Linear &left, const Linear &right) {
                       return left.differsByConstant(right) &&
                              std::abs(left.constant - right.constant) <=
                                  kMaxHalo;
                     });
}

static void findBox(SharedTile &tile, ArrayRef<LinearLoad> loads,
                    ArrayRef<Span> spans) {
  tile.corner = loads.front().coordinates;
  for (auto [dim, corner] : llvm::enumerate(tile.corner)) {
    int64_t greatest = corner.constant;
    for (const LinearLoad &load : loads) {
      corner.constant =
          std::min(corner.constant, load.coordinates[dim].constant);
      greatest = std::max(greatest, load.coordinates[dim].constant);
    }
    for (const Span &span : spans) {
      int64_t reach = corner.factors.lookup(span.variable) * (span.size - 1);
      (reach < 0 ? corner.constant : greatest) += reach;
    }
    tile.shape.push_back(greatest - corner.constant + 1);
  }
}

/// Threads fill a tile in the buffer's order. If they read it in another, its
/// rows are padded so that neither order has bank conflicts.
static void chooseStrides(SharedTile &tile, ArrayRef<Span> spans) {
  auto order = llvm::to_vector(llvm::reverse(llvm::seq(tile.shape.size())));
  int64_t padding = 0;
  for (const Span &span : spans) {
    size_t *contiguous = llvm::find_if(order, [&](size_t dim) {
      return tile.corner[dim].factors.contains(span.variable);
    });
    if (contiguous == order.end())
      continue;
    padding = contiguous == order.begin() ? 0 : span.run;
    std::rotate(order.begin(), contiguous, contiguous + 1);
    break;
  }
  tile.strides.resize(order.size());
  tile.size = 1;
  for (size_t dim : order) {
    tile.strides[dim] = tile.size;
    tile.size *= tile.shape[dim] + std::exchange(padding, 0);
  }
}

static std::optional<SharedTile> layOut(ArrayRef<LinearLoad> loads,
                                        ArrayRef<Span> spans) {
  SharedTile tile;
  tile.buffer = memref::LoadOp(loads.front().op).getMemref();
  findBox(tile, loads, spans);

  double sparseness = 1.0 / static_cast<double>(loads.size());
  for (int64_t extent : tile.shape)
    sparseness *= static_cast<double>(extent);
  for (const Span &span : spans)
    if (loads.front().variesWith(span.variable))
      sparseness /= static_cast<double>(span.size);
  if (sparseness > kMaxSparseness)
    return std::nullopt;

  chooseStrides(tile, spans);
  for (auto [dim, stride] : llvm::enumerate(tile.strides))
    for (const Span &span : spans)
      if (int64_t factor = tile.corner[dim].factors.lookup(span.variable))
        tile.steps[span.variable] += factor * stride;
  for (const LinearLoad &load : loads) {
    int64_t &offset = tile.offsets[load.op];
    for (auto [subscript, corner, stride] :
         llvm::zip_equal(load.coordinates, tile.corner, tile.strides))
      offset += (subscript.constant - corner.constant) * stride;
  }
  return tile;
}

std::optional<SharedTiles> kernel::layOutTiles(ArrayRef<LinearLoad> loads,
                                               ArrayRef<Span> spans,
                                               int64_t maxBytes) {
  SmallVector<SmallVector<LinearLoad, 0>> groups;
  for (const LinearLoad &load : loads) {
    auto *group = llvm::find_if(groups, [&](ArrayRef<LinearLoad> others) {
      return areNeighbours(others.front(), load);
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(load);
  }

  SharedTiles tiles;
  for (ArrayRef<LinearLoad> group : groups) {
    std::optional<SharedTile> tile = layOut(group, spans);
    if (!tile || tile->getBytes() > maxBytes)
      return std::nullopt;
    maxBytes -= tile->getBytes();
    tiles.push_back(std::move(*tile));
  }
  return tiles;
}
