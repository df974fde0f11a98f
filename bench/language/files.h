// Reading and writing, as the examples do it.

#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

/// Passes each chunk of the file to `consume`, or reports why it cannot.
template <typename Consume>
bool readChunks(const char *path, Consume consume) {
  std::unique_ptr<FILE, decltype(&std::fclose)> file(std::fopen(path, "rb"),
                                                     std::fclose);
  std::array<char, 65536> buffer;
  while (file && !std::ferror(file.get())) {
    size_t got = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (got == 0 && std::feof(file.get()))
      return true;
    consume(std::string_view(buffer.data(), got));
  }
  std::perror(path);
  return false;
}

/// Writes `text` to the standard output, and returns the exit status.
inline int finish(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  return std::fflush(stdout) != 0 || std::ferror(stdout);
}

inline void appendDigits(std::string &out, uint64_t number) {
  if (number >= 10)
    appendDigits(out, number / 10);
  out.push_back('0' + number % 10);
}
