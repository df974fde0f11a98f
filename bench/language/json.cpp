// examples/json.mlir, on std::variant, std::vector and std::string. Each value
// is parsed into its final place, so that only a vector's growth moves it.

#include "files.h"

#include <filesystem>
#include <variant>
#include <vector>

namespace {

struct Member;
struct Decimal {
  explicit Decimal(std::string_view written) : written(written) {}
  std::string written;
};
struct Json {
  std::variant<std::monostate, bool, int64_t, Decimal, std::string,
               std::vector<Json>, std::vector<Member>>
      value;
};
struct Member {
  std::string name;
  Json value;
};

/// A message, or null for success.
using Error = const char *;

} // namespace

static int peek(std::string_view text, size_t at) {
  return at < text.size() ? uint8_t(text[at]) : -1;
}

static bool hasAt(std::string_view text, size_t at, std::string_view word) {
  return text.substr(at, word.size()) == word;
}

static bool needsEscape(int byte) {
  return byte < ' ' || byte == '"' || byte == '\\';
}

static bool isSurrogate(uint32_t code) { return code - 0xD800 < 0x800; }

static int utf8Length(uint32_t code) {
  return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

static void appendUtf8(std::string &out, uint32_t code) {
  int following = utf8Length(code) - 1;
  out.push_back("\x00\xC0\xE0\xF0"[following] | code >> 6 * following);
  while (following-- > 0)
    out.push_back(0x80 | (code >> 6 * following & 0x3F));
}

static int hexValue(int byte) {
  unsigned digit = byte - '0', letter = (byte | 32) - 'a';
  return digit < 10 ? digit : letter < 6 ? letter + 10 : -1;
}

static size_t skipSpace(std::string_view text, size_t at) {
  for (;; ++at)
    if (int c = peek(text, at); c != ' ' && c != '\n' && c != '\t' && c != '\r')
      return at;
}

static size_t skipUtf8(std::string_view text, size_t at) {
  int length = __builtin_clz(~(uint32_t(text[at]) << 24));
  uint32_t code = text[at] & 0x7F >> length;
  for (int i = 1; i < length; ++i) {
    uint32_t bits = peek(text, at + i) ^ 0x80;
    if (bits > 0x3F)
      return at;
    code = code << 6 | bits;
  }
  bool isValid = utf8Length(code) == length && code > 0x7F &&
                 code <= 0x10FFFF && !isSurrogate(code);
  return isValid ? at + length : at;
}

static size_t skipPlain(std::string_view text, size_t at) {
  for (int byte; !needsEscape(byte = peek(text, at));) {
    size_t after = byte <= 0x7F ? at + 1 : skipUtf8(text, at);
    if (after == at)
      break;
    at = after;
  }
  return at;
}

static std::pair<size_t, uint64_t> scanDigits(std::string_view text,
                                              size_t at) {
  uint64_t value = 0;
  for (unsigned digit; (digit = peek(text, at) - '0') < 10; ++at)
    value = value * 10 + digit;
  return {at, value};
}

static int decodeUnit(std::string_view text, size_t at) {
  uint32_t unit = hasAt(text, at, "\\u") ? 0 : -1;
  for (size_t i = 2; i < 6; ++i)
    unit = unit << 4 | hexValue(peek(text, at + i));
  return unit;
}

static std::pair<uint32_t, size_t> decodeEscape(std::string_view text,
                                                size_t at) {
  switch (int letter = peek(text, at + 1)) {
  case '"':
  case '/':
  case '\\':
    return {letter, at + 2};
  case 'b':
    return {'\b', at + 2};
  case 'f':
    return {'\f', at + 2};
  case 'n':
    return {'\n', at + 2};
  case 'r':
    return {'\r', at + 2};
  case 't':
    return {'\t', at + 2};
  default:
    int unit = decodeUnit(text, at);
    if (unit < 0)
      return {0, at};
    if (uint32_t high = unit - 0xD800; high < 0x400)
      if (uint32_t low = decodeUnit(text, at + 6) - 0xDC00; low < 0x400)
        return {0x10000 + high * 0x400 + low, at + 12};
    return {unit, at + 6};
  }
}

// Each parser moves `at` past what it has read, or to the error.

static Error parseValue(std::string_view text, size_t &at, size_t levels,
                        Json &json);

static Error parseString(std::string_view text, size_t &at, std::string &out) {
  for (;;) {
    size_t start = at, stop = at = skipPlain(text, start);
    out.append(text.data() + start, stop - start);
    int byte = peek(text, stop);
    if (byte == '"') {
      ++at;
      return nullptr;
    }
    if (byte != '\\')
      return byte < 0     ? "the string is not closed"
             : byte < ' ' ? "a control character must be escaped"
                          : "invalid UTF-8";
    auto [code, after] = decodeEscape(text, stop);
    if (after == stop)
      return "invalid escape";
    if (isSurrogate(code))
      return "unpaired surrogate";
    appendUtf8(out, code);
    at = after;
  }
}

static Error parseNumber(std::string_view text, size_t &at, Json &json) {
  size_t start = at;
  bool isNegative = peek(text, at) == '-';
  at += isNegative;
  auto [wholeEnd, magnitude] = scanDigits(text, at);
  size_t digits = wholeEnd - at;
  if (digits == 0)
    return isNegative ? "expected a digit" : "expected a value";
  bool startsWithZero = text[at] == '0';
  if (startsWithZero && digits > 1)
    return "a number cannot have a leading zero";
  at = wholeEnd;
  auto skipDigits = [&](size_t from) {
    at = scanDigits(text, from).first;
    return at != from;
  };
  if (peek(text, at) == '.' && !skipDigits(at + 1))
    return "expected a digit";
  if ((peek(text, at) | 32) == 'e') {
    int sign = peek(text, at + 1);
    if (!skipDigits(at + 1 + (sign == '+' || sign == '-')))
      return "expected a digit";
  }
  if (at != wholeEnd || digits > 18 || (isNegative && startsWithZero))
    json.value.emplace<Decimal>(text.substr(start, at - start));
  else
    json.value.emplace<int64_t>(isNegative ? -magnitude : magnitude);
  return nullptr;
}

static Error parseArray(std::string_view text, size_t &at, size_t levels,
                        std::vector<Json> &elements) {
  at = skipSpace(text, at);
  if (peek(text, at) != ']') {
    for (;; ++at) {
      if (Error error = parseValue(text, at, levels, elements.emplace_back()))
        return error;
      at = skipSpace(text, at);
      if (peek(text, at) != ',')
        break;
    }
    if (peek(text, at) != ']')
      return "expected ',' or ']'";
  }
  ++at;
  return nullptr;
}

static Error parseObject(std::string_view text, size_t &at, size_t levels,
                         std::vector<Member> &members) {
  at = skipSpace(text, at);
  if (peek(text, at) != '}') {
    for (;; ++at) {
      at = skipSpace(text, at);
      if (peek(text, at) != '"')
        return "expected a name in quotes";
      Member &member = members.emplace_back();
      if (Error error = parseString(text, ++at, member.name))
        return error;
      at = skipSpace(text, at);
      if (peek(text, at) != ':')
        return "expected ':'";
      if (Error error = parseValue(text, ++at, levels, member.value))
        return error;
      at = skipSpace(text, at);
      if (peek(text, at) != ',')
        break;
    }
    if (peek(text, at) != '}')
      return "expected ',' or '}'";
  }
  ++at;
  return nullptr;
}

static Error parseValue(std::string_view text, size_t &at, size_t levels,
                        Json &json) {
  auto parseKeyword = [&](std::string_view word, auto meaning) -> Error {
    if (!hasAt(text, at, word))
      return "expected a value";
    at += word.size();
    json.value = meaning;
    return nullptr;
  };
  at = skipSpace(text, at);
  switch (peek(text, at)) {
  case '"':
    return parseString(text, ++at, json.value.emplace<std::string>());
  case '[':
    return levels == 0 ? "nested too deeply"
                       : parseArray(text, ++at, levels - 1,
                                    json.value.emplace<std::vector<Json>>());
  case '{':
    return levels == 0 ? "nested too deeply"
                       : parseObject(text, ++at, levels - 1,
                                     json.value.emplace<std::vector<Member>>());
  case 'f':
    return parseKeyword("false", false);
  case 'n':
    return parseKeyword("null", std::monostate());
  case 't':
    return parseKeyword("true", true);
  default:
    return parseNumber(text, at, json);
  }
}

static Error parseDocument(std::string_view text, size_t &at, Json &json) {
  if (Error error = parseValue(text, at, 512, json))
    return error;
  at = skipSpace(text, at);
  return at == text.size() ? nullptr : "expected the end of the file";
}

namespace {

class Printer {
public:
  explicit Printer(std::string &out) : out(out) {}

  void operator()(const Json &json) { std::visit(*this, json.value); }
  void operator()(std::monostate) { out.append("null"); }
  void operator()(bool truth) { out.append(truth ? "true" : "false"); }
  void operator()(const Decimal &decimal) { out.append(decimal.written); }

  void operator()(int64_t number) {
    if (number < 0)
      out.push_back('-');
    appendDigits(out, std::abs(number));
  }

  void operator()(const std::string &string) {
    out.push_back('"');
    for (size_t start = 0;;) {
      size_t at = start;
      while (!needsEscape(peek(string, at)))
        ++at;
      out.append(string.data() + start, at - start);
      if (at == string.size())
        break;
      printEscape(string[at]);
      start = at + 1;
    }
    out.push_back('"');
  }

  void operator()(const Member &member) {
    (*this)(member.name);
    out.push_back(':');
    (*this)(member.value);
  }

  void operator()(const std::vector<Json> &all) { printList('[', all, ']'); }
  void operator()(const std::vector<Member> &all) { printList('{', all, '}'); }

private:
  template <typename Item>
  void printList(char open, const std::vector<Item> &items, char close) {
    out.push_back(open);
    for (const Item &item : items) {
      if (&item != items.data())
        out.push_back(',');
      (*this)(item);
    }
    out.push_back(close);
  }

  void printEscape(uint8_t byte) {
    char letter = byte < ' ' ? "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu"[byte] : byte;
    out.push_back('\\');
    out.push_back(letter);
    if (letter != 'u')
      return;
    const char *digits = "0123456789abcdef";
    out.append("00");
    out.push_back(digits[byte >> 4]);
    out.push_back(digits[byte & 15]);
  }

  std::string &out;
};

} // namespace

/// The text is freed before anything is printed, as it is in the example.
static bool parseFile(const char *path, size_t &at, Json &json) {
  std::string text;
  // A std::string cannot grow by realloc, and would copy the file twice over.
  std::error_code hasNoSize;
  if (size_t size = std::filesystem::file_size(path, hasNoSize); !hasNoSize)
    text.reserve(size);
  if (!readChunks(path, [&](std::string_view chunk) { text.append(chunk); }))
    return false;
  Error error = parseDocument(text, at, json);
  if (error)
    std::fprintf(stderr, "%s: error at byte %zu: %s\n", path, at, error);
  return !error;
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int argc, char **argv) {
  Json json;
  size_t length = 0;
  if (argc != 2 || !parseFile(argv[1], length, json))
    return 1;
  std::string out;
  out.reserve(length + 1);
  Printer print(out);
  print(json);
  out.push_back('\n');
  return finish(out);
}
