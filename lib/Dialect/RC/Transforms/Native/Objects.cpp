//===- Objects.cpp - Which values name which objects ----------------------===//

#include "Objects.h"

#include "llvm/ADT/IntEqClasses.h"

using namespace mlir;
using namespace mlir::pare::rc;

Objects::Objects(const ArrayFlow &graph, CountEffectAnalysis &effects) {
  DenseMap<Value, Value> roots = graph.findRoots();
  auto add = [&](Value value) {
    Value root = roots.lookup_or(value, value);
    auto [entry, isNew] = numbers.try_emplace(root, objects.size());
    unsigned index = entry->second;
    numbers[value] = index;
    if (isNew)
      objects.push_back(
          {.root = root,
           .index = index,
           .type = isReference(root) ? effects.getTypeSet(root.getType()) : 0});
  };

  llvm::for_each(graph.getBorrowedParameters(), add);
  for (const Node *node : graph.getNodes()) {
    llvm::for_each(node->used, add);
    llvm::for_each(node->consumed, add);
    llvm::for_each(node->created, add);
    llvm::for_each(node->escaped, add);
    for (auto [from, to] : node->flows) {
      if (from)
        add(from);
      add(to);
    }
  }
  findFamilies(graph);
  findBorrowed(graph);
}

void Objects::findFamilies(const FlowGraph &graph) {
  // Element 0 stands for the unknown, and keeps that number when compressed.
  llvm::IntEqClasses families(objects.size() + 1);
  auto element = [&](Value value) { return value ? numbers.at(value) + 1 : 0; };
  for (const Node *node : graph.getNodes()) {
    for (Value value : node->escaped)
      families.join(0, element(value));
    for (auto [from, to] : node->flows)
      if (from || isReference(to))
        families.join(element(from), element(to));
  }
  for (Object &object : objects)
    if (!graph.getRegion().isAncestor(object.root.getParentRegion()))
      families.join(0, object.index + 1);

  families.compress();
  numFamilies = families.getNumClasses();
  for (Object &object : objects)
    object.family = families[object.index + 1];
}

/// A choice between borrowed objects is borrowed too.
void Objects::findBorrowed(const ArrayFlow &graph) {
  for (Value parameter : graph.getBorrowedParameters())
    objects[numbers.at(parameter)].isBorrowed = true;

  SmallVector<SmallVector<unsigned, 2>> choices(objects.size());
  SmallVector<unsigned, 2> worklist;
  for (const Node *node : graph.getNodes()) {
    for (Flow flow : node->flows) {
      if (!isDefinition(flow))
        continue;
      unsigned choice = numbers.at(flow.to);
      objects[choice].isBorrowed = true;
      (flow.from ? choices[numbers.at(flow.from)] : worklist).push_back(choice);
    }
  }

  for (const Object &object : objects)
    if (!object.isBorrowed)
      llvm::append_range(worklist, choices[object.index]);
  while (!worklist.empty()) {
    unsigned index = worklist.pop_back_val();
    if (std::exchange(objects[index].isBorrowed, false))
      llvm::append_range(worklist, choices[index]);
  }
}
