//===- Ledger.cpp - Who holds what, on one path ---------------------------===//

#include "Ledger.h"

using namespace mlir;
using namespace mlir::pare::rc;

Ledger::Object *Ledger::find(unsigned name) {
  auto found = objectOf.find(name);
  return found == objectOf.end() ? nullptr : &objects[found->second];
}

bool Ledger::isAlive(const Object &object) const {
  const Object *holder = &object;
  while (holder->held == 0 && !holder->isInert && holder->lender >= 0)
    holder = &objects[holder->lender];
  return holder->held != 0 || holder->isInert || holder->lender == kCaller;
}

void Ledger::define(unsigned name, Object object) {
  objectOf[name] = objects.size();
  objects.push_back(object);
}

void Ledger::defineLent(unsigned name, unsigned lender, Value origin) {
  define(name,
         {.lender = static_cast<int>(objectOf.at(lender)), .origin = origin});
}

void Ledger::lendIfDead(unsigned name, unsigned lender) {
  if (Object *object = find(name); !isAlive(*object))
    object->lender = static_cast<int>(objectOf.at(lender));
}

void Ledger::rename(ArrayRef<std::pair<unsigned, unsigned>> names) {
  SmallVector<std::pair<unsigned, unsigned>> renamed;
  for (auto [name, source] : names)
    if (auto found = objectOf.find(source); found != objectOf.end())
      renamed.emplace_back(name, found->second);
  for (unsigned name : llvm::make_first_range(names))
    forget(name);
  objectOf.insert(renamed.begin(), renamed.end());
}

std::optional<Ledger::Object> Ledger::keepOnly(ArrayRef<unsigned> live) {
  std::erase_if(objectOf, [&](const auto &entry) {
    return !std::binary_search(live.begin(), live.end(), entry.first);
  });
  std::vector<int> numbers(objects.size(), -1);
  std::vector<Object> named;
  for (unsigned &object : llvm::make_second_range(objectOf)) {
    if (numbers[object] < 0) {
      numbers[object] = static_cast<int>(named.size());
      named.push_back(objects[object]);
    }
    object = numbers[object];
  }
  std::optional<Object> lost;
  for (auto [object, number] : llvm::zip_equal(objects, numbers))
    if (number < 0 && object.held != 0)
      lost = object;
  for (Object &object : named) {
    // What is dead lends nothing, and what has no name only passes a loan on.
    int &lender = object.lender;
    if (lender >= 0 && !isAlive(objects[lender]))
      lender = kNoLender;
    while (lender >= 0 && numbers[lender] < 0)
      lender = objects[lender].isInert ? kCaller : objects[lender].lender;
    if (lender >= 0)
      lender = numbers[lender];
  }
  objects = std::move(named);
  return lost;
}

void Ledger::separate(function_ref<bool(unsigned)> isView) {
  DenseSet<unsigned> named;
  for (auto &[name, index] : objectOf) {
    if (isView(name) || named.insert(index).second)
      continue;
    Object &shared = objects[index];
    Object own = shared;
    bool isLent = shared.lender != kNoLender;
    own.held = shared.held > (isLent ? 0 : 1) ? 1 : 0;
    shared.held -= own.held;
    if (!isLent && !own.isInert && own.held == 0)
      own.lender = static_cast<int>(index);
    else if (own.held != 0)
      own.lender = kNoLender;
    index = objects.size();
    objects.push_back(own);
  }
}

void Ledger::addShares(Shares &shares) const {
  for (auto [name, index] : objectOf)
    if (!objects[index].isInert)
      shares.try_emplace(name, objects[index].held);
}

void Ledger::assimilate(const Shares &shares) {
  for (auto [name, index] : objectOf) {
    auto found = shares.find(name);
    if (objects[index].isInert && found != shares.end())
      objects[index] = {.held = found->second,
                        .lender = found->second == 0 ? kCaller : kNoLender,
                        .origin = objects[index].origin};
  }
}

std::vector<int> Ledger::getKey() const {
  std::vector<int> key;
  for (auto [name, index] : objectOf) {
    const Object &object = objects[index];
    llvm::append_values(key, name, index, object.held, object.lender,
                        object.isInert);
  }
  return key;
}
