// Views with weak parents and delegates, some of which die along the way.

#include "Library.h"

@interface Listener : Object
@property(nonatomic) long events;
@end

@implementation Listener
@end

@interface View : Object
@property(nonatomic, weak) View *parent;
@property(nonatomic, weak) Listener *delegate;
@property(nonatomic, readonly) Array<View *> *children;
@end

@implementation View
- (instancetype)init {
  if ((self = [super init]))
    _children = [Array array];
  return self;
}
- (void)addChild:(View *)child {
  [_children addObject:child];
  child.parent = self;
}
- (long)depth {
  return _parent ? [_parent depth] + 1 : 0;
}
@end

static bool deliverEvent(View *target) {
  for (View *view = target; view; view = view.parent) {
    Listener *delegate = view.delegate;
    if (delegate) {
      delegate.events += 1;
      return true;
    }
  }
  return false;
}

static View *randomLeaf(View *view) {
  while (view.children.count)
    view = view.children[randomBelow(view.children.count)];
  return view;
}

static void populate(View *view, long depth, Array<Listener *> *listeners) {
  if (randomBelow(2))
    view.delegate = listeners[randomBelow(listeners.count)];
  for (long i = 0; depth > 0 && i < 3; ++i) {
    View *child = [View new];
    [view addChild:child];
    populate(child, depth - 1, listeners);
  }
}

long run(long size) {
  // ARC may end an ordinary variable early, which weak references would show.
  __attribute__((objc_precise_lifetime)) View *root = [View new];
  __attribute__((objc_precise_lifetime)) Array<Listener *> *listeners =
      [Array array];
  @autoreleasepool {
    for (long i = 0; i < 10; ++i)
      [listeners addObject:[Listener new]];
    populate(root, 4, listeners);
  }
  long total = 0;
  while (listeners.count) {
    @autoreleasepool {
      for (long i = 0; i < size / 5; ++i) {
        View *leaf = randomLeaf(root);
        total += deliverEvent(leaf) ? [leaf depth] : -1;
      }
      total += [listeners removeLastObject].events;
    }
  }
  return total;
}
