// Shortest paths, with helpers that are compiled in another translation unit.

#include "Library.h"

@interface Vertex : Object
@property(nonatomic, strong) Array<Vertex *> *neighbors;
@property(nonatomic) long distance, toll;
@end

@implementation Vertex
@end

typedef Array<Vertex *> Vertices;

static void connect(Vertex *from, Vertex *to) {
  if (from != to && !containsObject(from.neighbors, to))
    [from.neighbors addObject:to];
}

static Vertex *takeNearest(Vertices *frontier) {
  long nearest = 0;
  for (long i = 1; i < frontier.count; ++i)
    if (frontier[i].distance < frontier[nearest].distance)
      nearest = i;
  swapObjects(frontier, nearest, frontier.count - 1);
  return [frontier removeLastObject];
}

static void relax(Vertex *from, Vertex *to, Vertices *frontier) {
  long distance = from.distance + to.toll;
  if (to.distance >= 0 && to.distance <= distance)
    return;
  to.distance = distance;
  if (!containsObject(frontier, to))
    [frontier addObject:to];
}

static long sumDistances(Vertices *graph, Vertex *source) {
  for (long i = 0; i < graph.count; ++i)
    graph[i].distance = -1;
  source.distance = 0;
  Vertices *frontier = [Vertices array];
  [frontier addObject:source];
  long total = 0;
  while (frontier.count) {
    Vertex *vertex = takeNearest(frontier);
    total += vertex.distance;
    Vertices *neighbors = vertex.neighbors;
    for (long i = 0; i < neighbors.count; ++i)
      relax(vertex, neighbors[i], frontier);
  }
  return total;
}

long run(long size) {
  enum { Count = 30 };
  Vertices *graph = [Vertices array];
  for (long i = 0; i < Count; ++i) {
    Vertex *vertex = [Vertex new];
    vertex.neighbors = [Vertices array];
    vertex.toll = 1 + randomBelow(9);
    [graph addObject:vertex];
  }
  for (long i = 0; i < 3 * Count; ++i)
    connect(graph[randomBelow(Count)], graph[randomBelow(Count)]);
  long total = 0;
  for (long i = 0; i < size / 25; ++i)
    total += sumDistances(graph, graph[i % Count]);
  // The edges form cycles.
  for (long i = 0; i < Count; ++i)
    graph[i].neighbors = nil;
  return total;
}
