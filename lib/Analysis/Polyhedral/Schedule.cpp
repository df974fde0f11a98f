//===- Schedule.cpp - A new order for the statements of a nest ------------===//

#include "Analysis/Polyhedral/Schedule.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// Bounds on the skews and shifts that the scheduler may choose.
static constexpr int kMaxCoefficient = 8;
static constexpr int kMaxShift = 32;

bool Band::isInnermost() const {
  return llvm::all_of(children,
                      [](const Band &child) { return child.indices.empty(); });
}

Indices Band::getLoopsAround(const Statement *statement) const {
  Indices loops = indices;
  for (const Band &child : children)
    if (llvm::is_contained(child.statements, statement))
      llvm::append_range(loops, child.getLoopsAround(statement));
  return loops;
}

Band Band::restrictTo(const Statements &subset) const {
  Band result{llvm::filter_to_vector(statements,
                                     [&](const Statement *statement) {
                                       return llvm::is_contained(subset,
                                                                 statement);
                                     }),
              indices,
              {}};
  for (const Band &child : children)
    if (Band part = child.restrictTo(subset); !part.statements.empty())
      result.children.push_back(std::move(part));
  return result;
}

void Band::deepen(const Dependences &dependences) {
  Band *parent = this;
  while (parent->children.size() == 1 &&
         !parent->children.front().indices.empty()) {
    Band &child = parent->children.front();
    Indices staying;
    for (const Index &index : child.indices)
      (dependences.isForward(index) ? indices : staying).push_back(index);
    child.indices = staying;
    if (staying.empty())
      parent->children = std::exchange(child.children, {});
    else
      parent = &child;
  }
}

Band poly::getSourceLoops(const Statement &statement) {
  Band band{{&statement}, {}, {}};
  for (unsigned counter :
       llvm::reverse(llvm::seq<unsigned>(statement.scope->counters.size()))) {
    isl::pw_aff index = isl::manage(isl_pw_aff_var_on_domain(
        isl_local_space_from_space(statement.domain.space().release()),
        isl_dim_set, counter));
    band = {{&statement}, {index}, {std::move(band)}};
  }
  return band;
}

static std::vector<Band> readTree(const isl::schedule_node &node,
                                  Statements statements) {
  isl::union_set instances = node.domain();
  llvm::erase_if(statements, [&](const Statement *statement) {
    return !instances.is_disjoint(statement->domain).is_false();
  });

  std::vector<Band> bands;
  unsigned numChildren = toUnsigned(node.n_children());
  if (numChildren == 0)
    for (const Statement *statement : statements)
      bands.push_back({{statement}, {}, {}});
  for (unsigned child = 0; child < numChildren; ++child)
    llvm::append_range(
        bands, readTree(node.child(static_cast<int>(child)), statements));
  if (isl_schedule_node_get_type(node.get()) != isl_schedule_node_band ||
      statements.empty())
    return bands;

  auto band = node.as<isl::schedule_node_band>();
  Indices indices;
  for (unsigned member : llvm::seq(toUnsigned(band.n_member())))
    indices.push_back(band.partial_schedule().at(static_cast<int>(member)));
  if (band.permutable().is_true())
    return {Band{statements, indices, std::move(bands)}};
  for (const Index &index : llvm::reverse(indices))
    bands = {Band{statements, {index}, std::move(bands)}};
  return bands;
}

std::vector<Band> poly::computeSchedule(IslContext &context,
                                        const Statements &statements,
                                        const Dependences &dependences,
                                        ScheduleGoal goal) {
  isl_ctx *options = context.get().get();
  isl_options_set_schedule_serialize_sccs(options, 1);
  isl_options_set_schedule_maximize_band_depth(options, 1);
  isl_options_set_schedule_max_coefficient(options, kMaxCoefficient);
  isl_options_set_schedule_max_constant_term(options, kMaxShift);
  isl_options_set_schedule_outer_coincidence(
      options, goal == ScheduleGoal::OuterParallelism);

  isl::union_set instances = getInstances(statements);
  const isl::union_map &pairs = dependences.getPairs();
  // The C++ methods copy the constraints, which isl cannot do after a failure.
  isl_schedule_constraints *constraints =
      isl_schedule_constraints_on_domain(instances.release());
  constraints =
      isl_schedule_constraints_set_validity(constraints, pairs.copy());
  constraints =
      isl_schedule_constraints_set_coincidence(constraints, pairs.copy());
  constraints =
      isl_schedule_constraints_set_proximity(constraints, pairs.copy());
  isl::schedule schedule =
      isl::manage(isl_schedule_constraints_compute_schedule(constraints));
  return readTree(schedule.root().child(0), statements);
}
