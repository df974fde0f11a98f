// A binary search tree with recursive insertion, search and measures.

#include "Library.h"

@interface Tree : Object {
@public
  long key;
  Tree *left, *right;
}
@end

@implementation Tree
@end

static Tree *insert(Tree *tree, long key) {
  if (!tree) {
    Tree *leaf = [Tree new];
    leaf->key = key;
    return leaf;
  }
  if (key < tree->key)
    tree->left = insert(tree->left, key);
  else if (key > tree->key)
    tree->right = insert(tree->right, key);
  return tree;
}

static bool contains(Tree *tree, long key) {
  if (!tree)
    return false;
  if (key == tree->key)
    return true;
  return contains(key < tree->key ? tree->left : tree->right, key);
}

static long height(Tree *tree) {
  if (!tree)
    return 0;
  long left = height(tree->left), right = height(tree->right);
  return 1 + (left > right ? left : right);
}

static void mirror(Tree *tree) {
  if (!tree)
    return;
  Tree *left = tree->left;
  tree->left = tree->right;
  tree->right = left;
  mirror(tree->left);
  mirror(tree->right);
}

long run(long size) {
  Tree *tree = nil;
  for (long i = 0; i < size; ++i)
    tree = insert(tree, randomBelow(2 * size));
  long found = 0;
  for (long key = 0; key < size; ++key)
    found += contains(tree, key);
  mirror(tree);
  return 100 * found + height(tree->left);
}
