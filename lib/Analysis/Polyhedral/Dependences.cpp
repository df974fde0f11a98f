//===- Dependences.cpp - Which instances must stay in order ---------------===//

#include "Analysis/Polyhedral/Dependences.h"

#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

Statements poly::getAllStatements(const LoopModel &model) {
  return llvm::to_vector_of<const Statement *>(
      llvm::make_pointer_range(model.getStatements()));
}

isl::union_set poly::getInstances(const Statements &statements) {
  isl::union_set instances = statements.front()->domain;
  for (const Statement *statement : llvm::drop_begin(statements))
    instances = instances.unite(statement->domain);
  return instances;
}

isl::union_map poly::getOriginalOrder(IslContext &context,
                                      const Statements &statements) {
  SmallVector<isl::id> time;
  for (const Statement &statement : llvm::make_pointee_range(statements))
    while (time.size() < statement.timestamp.size())
      time.push_back(context.createId("t"));
  isl::multi_id tuple = makeTuple(context.createId("Time"), time);

  isl::union_map order = isl::union_map::empty(context.get());
  for (const Statement &statement : llvm::make_pointee_range(statements)) {
    isl::set stamps = context.getUniverse();
    for (auto [position, id] : llvm::enumerate(time))
      stamps = stamps.intersect((position < statement.timestamp.size()
                                     ? statement.timestamp[position]
                                     : context.getConstant(0))
                                    .bind(id));
    order = order.unite(stamps.unbind_params(tuple)
                            .unbind_params_insert_domain(makeTuple(
                                statement.id, statement.scope->getCounterIds()))
                            .intersect_domain(statement.domain));
  }
  return order;
}

Dependences::Dependences(const LoopModel &model)
    : Dependences(model.getContext(), getAllStatements(model), {}) {}

Dependences::Dependences(IslContext &context, const Statements &statements,
                         ArrayRef<const Access *> ignored) {
  isl::union_map reads = isl::union_map::empty(context.get());
  isl::union_map writes = reads, sureWrites = reads;
  for (const Statement *statement : statements) {
    for (const Access &access : statement->accesses) {
      if (!access.buffer->isWritten || llvm::is_contained(ignored, &access))
        continue;
      isl::union_map &all = access.isWrite ? writes : reads;
      all = all.unite(access.relation);
      if (access.isWrite && access.isExact())
        sureWrites = sureWrites.unite(access.relation);
    }
  }

  // A pair with a sure write in between is ordered through that write. Leaving
  // such pairs out keeps distances short and uniform.
  isl::union_map order = getOriginalOrder(context, statements);
  auto findPairs = [&](const isl::union_map &sources,
                       const isl::union_map &sinks) {
    return isl::union_access_info(sinks)
        .set_may_source(sources)
        .set_kill(sureWrites)
        .set_schedule_map(order)
        .compute_flow()
        .may_dependence();
  };
  pairs = findPairs(writes, reads)
              .unite(findPairs(reads.unite(writes), writes))
              .coalesce();
}

Dependences Dependences::among(const Statements &statements) const {
  isl::union_set spaces = getInstances(statements).universe();
  return Dependences(pairs.intersect_domain(spaces).intersect_range(spaces));
}

Dependences Dependences::within(const isl::union_pw_aff &index) const {
  return Dependences(pairs.eq_at(isl::multi_union_pw_aff(index)));
}

bool Dependences::isParallel(const isl::union_pw_aff &index) const {
  return pairs.is_subset(within(index).pairs).is_true();
}

bool Dependences::isForward(const isl::union_pw_aff &index) const {
  return isl::manage(
             isl_union_map_lex_gt_at_multi_union_pw_aff(
                 pairs.copy(), isl::multi_union_pw_aff(index).release()))
      .is_empty()
      .is_true();
}

isl::set Dependences::getDistances(const isl::union_pw_aff &index) const {
  isl::union_map values = toMap(index);
  return toIntegers(
             isl::manage(isl_union_map_deltas(
                 pairs.apply_domain(values).apply_range(values).release())))
      .project_out_all_params();
}

Dependences Dependences::none() const {
  return Dependences(isl::manage(isl_union_map_empty(pairs.space().release())));
}

SmallVector<Statements>
Dependences::distribute(const Statements &statements) const {
  unsigned count = statements.size();
  if (count == 1)
    return {statements};
  SmallVector<llvm::SmallBitVector> ancestors(count,
                                              llvm::SmallBitVector(count));
  for (auto [to, sink] : llvm::enumerate(statements)) {
    isl::union_map incoming = pairs.intersect_range(sink->domain.space());
    for (auto [from, source] : llvm::enumerate(statements))
      ancestors[to][from] =
          from == to || !incoming.intersect_domain(source->domain.space())
                             .is_empty()
                             .is_true();
  }
  for (unsigned via = 0; via < count; ++via)
    for (llvm::SmallBitVector &set : ancestors)
      if (set[via])
        set |= ancestors[via];

  // Statements in a cycle have the same ancestors, and a later group has more.
  auto order = llvm::to_vector(llvm::seq(count));
  llvm::sort(order, [&](unsigned lhs, unsigned rhs) {
    return std::pair(ancestors[lhs].count(), lhs) <
           std::pair(ancestors[rhs].count(), rhs);
  });
  SmallVector<Statements> groups;
  llvm::SmallBitVector isPlaced(count);
  for (unsigned leader : order) {
    if (isPlaced[leader])
      continue;
    Statements &group = groups.emplace_back();
    for (unsigned member = 0; member < count; ++member) {
      if (ancestors[member] == ancestors[leader]) {
        group.push_back(statements[member]);
        isPlaced.set(member);
      }
    }
  }
  return groups;
}
