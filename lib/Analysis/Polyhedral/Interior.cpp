//===- Interior.cpp - Tiles that are clear of a diagonal ------------------===//

#include "Analysis/Polyhedral/Interior.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

isl::set poly::findTiles(IslContext &context, const isl::union_set &instances,
                         ArrayRef<TileLoop> tiles) {
  isl::set found = context.getEmptySet();
  isl::union_set rest =
      isl::manage(isl_union_set_project_out_all_params(instances.copy()));
  SmallVector<isl::id> numbers;
  for (const TileLoop &tile : tiles) {
    numbers.push_back(context.createId("n"));
    rest = rest.intersect(tile.getTileIndex(context).bind(numbers.back()));
  }
  found = found.unite(rest.params().remove_divs().coalesce());
  for (auto [tile, number] : llvm::zip_equal(tiles, numbers))
    found = found.intersect(tile.number.bind(number));
  return projectOut(found, numbers).remove_divs().coalesce();
}

isl::set poly::findBorderTiles(IslContext &context,
                               const Statements &statements,
                               ArrayRef<IdealStatement> ideals,
                               ArrayRef<TileLoop> tiles,
                               const Dependences &dependences) {
  isl::union_map obstacles = dependences.getPairs();
  isl::union_set others = getInstances(statements);
  for (const auto &[statement, loops] : ideals) {
    obstacles = obstacles.subtract(loops.inner.front().line);
    others = others.subtract(statement->domain);
  }
  return findTiles(context, others.unite(obstacles.domain()), tiles);
}
