// examples/word-count.mlir, on the table of examples/hash-map.mlir, or on
// std::unordered_map if UNORDERED_MAP is defined.

#include "files.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

/// FNV-1a. It is not noexcept, so libstdc++'s map keeps the hashes too.
struct HashWord {
  uint64_t operator()(const std::string &word) const {
    uint64_t hash = 0xCBF29CE484222325;
    for (unsigned char byte : word)
      hash = (hash ^ byte) * 0x100000001B3;
    return hash;
  }
};

template <typename Key, typename Value, typename Hash>
class OpenMap {
public:
  Value &operator[](const Key &key) {
    uint32_t hash = mix(Hash()(key));
    Slot *slot = &probe(hash, key);
    if (!slot->isUsed) {
      *slot = {key, Value(), hash, true};
      if (++count + (table.size() / 8) > table.size()) {
        grow();
        slot = &probe(hash, key);
      }
    }
    return slot->value;
  }

  size_t size() const { return count; }

  template <typename Visit>
  void forEach(Visit visit) const {
    for (const Slot &slot : table)
      if (slot.isUsed)
        visit(slot.key, slot.value);
  }

private:
  struct Slot {
    Key key;
    Value value;
    uint32_t hash;
    bool isUsed;
  };

  static uint32_t mix(uint64_t raw) {
    return (raw ^ raw >> 32) * 0x9E3779B97F4A7C15 >> 32;
  }

  Slot &probe(uint32_t hash, const Key &key) {
    for (size_t at = hash;; ++at) {
      Slot &slot = table[at & (table.size() - 1)];
      if (!slot.isUsed || (slot.hash == hash && slot.key == key))
        return slot;
    }
  }

  void grow() {
    std::vector<Slot> grown(2 * table.size());
    size_t mask = grown.size() - 1;
    for (Slot &slot : table) {
      if (!slot.isUsed)
        continue;
      size_t at = slot.hash;
      while (grown[at & mask].isUsed)
        ++at;
      grown[at & mask] = std::move(slot);
    }
    table = std::move(grown);
  }

  std::vector<Slot> table = std::vector<Slot>(8);
  size_t count = 0;
};

#ifdef UNORDERED_MAP
struct Counts : std::unordered_map<std::string, uint64_t, HashWord> {
  template <typename Visit>
  void forEach(Visit visit) const {
    for (const auto &[word, count] : *this)
      visit(word, count);
  }
};
#else
using Counts = OpenMap<std::string, uint64_t, HashWord>;
#endif

struct Tally {
  std::string_view word;
  uint64_t count;

  bool precedes(const Tally &other) const {
    return count == other.count ? word < other.word : count > other.count;
  }
};

} // namespace

static int8_t toLetter(int8_t byte) {
  int8_t lower = byte | 32;
  return uint8_t(lower - 'a') < 26 ? lower : std::min<int8_t>(byte, 0);
}

static std::string formatReport(const Counts &counts, uint64_t total) {
  std::vector<Tally> ranking;
  counts.forEach([&](const std::string &word, uint64_t count) {
    size_t place = ranking.size();
    ranking.push_back({word, count});
    for (; place > 0 && ranking[place].precedes(ranking[place - 1]); --place)
      std::swap(ranking[place], ranking[place - 1]);
    if (ranking.size() > 10)
      ranking.pop_back();
  });
  std::string out;
  auto appendLine = [&](uint64_t count, std::string_view label) {
    appendDigits(out, count);
    out.append(" ").append(label).append("\n");
  };
  appendLine(total, "words in all");
  appendLine(counts.size(), "different words");
  for (auto [word, count] : ranking)
    appendLine(count, word);
  return out;
}

int main(int argc, char **argv) {
  Counts counts;
  uint64_t total = 0;
  std::string word;
  auto endWord = [&] {
    if (word.empty())
      return;
    ++counts[word];
    ++total;
    word.clear();
  };
  auto countChunk = [&](std::string_view chunk) {
    for (char byte : chunk) {
      if (int8_t letter = toLetter(byte))
        word.push_back(letter);
      else
        endWord();
    }
  };
  if (argc != 2 || !readChunks(argv[1], countChunk))
    return 1;
  endWord();
  return finish(formatReport(counts, total));
}
