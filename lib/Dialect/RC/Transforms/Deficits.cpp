//===- Deficits.cpp - Which retains and releases balance ------------------===//

#include "Deficits.h"

using namespace mlir;
using namespace mlir::pare::rc;

void Deficits::clear() {
  for (unsigned node : range)
    points[node] = {};
  range.clear();
}

void Deficits::solve() {
  boundTopDown();
  balance();
}

void Deficits::boundTopDown() {
  for (unsigned node : range)
    queue.push(node);
  while (!queue.empty()) {
    unsigned node = queue.pop();
    Point &point = points[node];
    lower(point.after, point.step == Step::Rise   ? addOne(point.before)
                       : point.step == Step::Fall ? takeOne(point.before)
                                                  : point.before);
    for (unsigned successor : graph.getSuccessors(node))
      if (lower(points[successor].before, point.after))
        queue.push(successor);
  }
}

void Deficits::balance() {
  for (unsigned node : range)
    for (unsigned successor : graph.getSuccessors(node))
      if (points[successor].isInRange)
        lower(points[node].after, points[successor].before);

  std::vector<unsigned> worklist(range);
  while (!worklist.empty()) {
    unsigned node = worklist.back();
    worklist.pop_back();
    Point &point = points[node];
    lower(point.before,
          point.step == Step::Fall ? addOne(point.after) : point.after);
    lower(point.after,
          point.step == Step::Rise ? addOne(point.before) : point.before);
    for (unsigned predecessor : graph.getPredecessors(node))
      if (lower(points[predecessor].after, point.before))
        worklist.push_back(predecessor);
    for (unsigned successor : graph.getSuccessors(node))
      if (lower(points[successor].before, point.after))
        worklist.push_back(successor);
  }
}
