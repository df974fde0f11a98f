// The insertions and the fold of rbtree.mlir, in place.

#include <cstdint>
#include <cstdio>
#include <map>
#include <string>

int main(int argc, char **argv) {
  std::map<uint32_t, bool> tree;
  for (uint32_t key = std::stoul(argv[1]); key-- > 0;)
    tree.insert_or_assign(key, key % 10 == 0);
  uint64_t sum = 0;
  for (auto [key, value] : tree)
    if (value)
      sum = sum * 31 + key;
  std::printf("%lld\n", static_cast<long long>(sum));
}
