// A simulation whose loops call small helpers of the same file.

#include "Library.h"

@interface Vector : Object {
@public
  long x, y;
}
@end

@implementation Vector
@end

@interface Particle : Object {
@public
  Vector *position, *velocity;
}
@end

@implementation Particle
@end

static Vector *randomVector(long limit) {
  Vector *vector = [Vector new];
  vector->x = randomBelow(limit);
  vector->y = randomBelow(limit);
  return vector;
}

static long squaredDistance(Vector *a, Vector *b) {
  long dx = a->x - b->x, dy = a->y - b->y;
  return dx * dx + dy * dy;
}

static bool collide(Particle *a, Particle *b) {
  return squaredDistance(a->position, b->position) < 2500;
}

static void exchangeVelocities(Particle *a, Particle *b) {
  Vector *velocity = a->velocity;
  a->velocity = b->velocity;
  b->velocity = velocity;
}

static void advance(Particle *particle, Vector *box) {
  Vector *position = particle->position;
  position->x = (position->x + particle->velocity->x) % box->x;
  position->y = (position->y + particle->velocity->y) % box->y;
}

long run(long size) {
  enum { Count = 12 };
  Vector *box = [Vector new];
  box->x = box->y = 400;
  Array<Particle *> *particles = [Array array];
  for (long i = 0; i < Count; ++i) {
    Particle *particle = [Particle new];
    particle->position = randomVector(400);
    particle->velocity = randomVector(30);
    [particles addObject:particle];
  }
  long collisions = 0;
  for (long step = 0; step < size / 10; ++step) {
    for (long i = 0; i < Count; ++i) {
      Particle *particle = particles[i];
      advance(particle, box);
      for (long j = 0; j < i; ++j) {
        Particle *other = particles[j];
        if (collide(particle, other)) {
          exchangeVelocities(particle, other);
          ++collisions;
        }
      }
    }
  }
  return collisions;
}
