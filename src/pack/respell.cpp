#include "pack/respell.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace argand::pack {
namespace {

/// What the other two languages call a word.
struct Entry {
  std::string_view glsl;
  std::string_view hlsl;
  std::string_view wgsl;
};

constexpr Entry types[]{{"void", "void", ""},
                        {"bool", "bool", "bool"},
                        {"int", "int", "i32"},
                        {"uint", "uint", "u32"},
                        {"float", "float", "f32"},
                        {"vec2", "float2", "vec2f"},
                        {"vec3", "float3", "vec3f"},
                        {"vec4", "float4", "vec4f"},
                        {"ivec2", "int2", "vec2i"},
                        {"uvec4", "uint4", "vec4u"},
                        {"sampler2D", "Texture2D<float4>", "texture_2d<f32>"}};

constexpr Entry built_ins[]{{"fract", "frac", "fract"},
                            {"mix", "lerp", "mix"},
                            {"roundEven", "round", "round"},
                            {"uintBitsToFloat", "asfloat", "bitcast<f32>"},
                            {"floatBitsToUint", "asuint", "bitcast<u32>"},
                            {"floatBitsToInt", "asint", "bitcast<i32>"},
                            {"unpackHalf2x16", "unpackHalf2x16", "unpack2x16float"}};

template <std::size_t Count>
const Entry* entry_of(const Entry (&table)[Count], std::string_view word) {
  const Entry* found = std::ranges::find(table, word, &Entry::glsl);
  return found == std::end(table) ? nullptr : found;
}

/// A word, a number or a sign, and the blanks and comments that follow it.
struct Token {
  std::string word;
  std::string space;
};

using Tokens = std::vector<Token>;

bool is_wordy(char letter) {
  return letter == '_' || (letter >= '0' && letter <= '9') ||
         ((letter | ' ') >= 'a' && (letter | ' ') <= 'z');
}

/// The first token has no word.
Tokens tokens_of(std::string_view text) {
  Tokens tokens(1);
  while (!text.empty()) {
    std::size_t length = 1;
    const bool is_comment = text.starts_with("//");
    if (is_comment) length = std::min(text.find('\n'), text.size());
    if (is_comment || text[0] == ' ' || text[0] == '\n') {
      tokens.back().space += text.substr(0, length);
    } else {
      while (is_wordy(text[0]) && length < text.size() && is_wordy(text[length])) ++length;
      if (text.substr(1).starts_with('=') && std::string_view("<>!=").find(text[0]) != std::string_view::npos)
        ++length;
      tokens.push_back({std::string(text.substr(0, length)), ""});
    }
    text.remove_prefix(length);
  }
  return tokens;
}

/// From `start` on in `direction`, the first token outside any brackets that is one of `stops`, or is the
/// bracket round `start` itself.
std::size_t reach(const Tokens& tokens, std::size_t start, int direction,
                  std::initializer_list<std::string_view> stops = {}) {
  int depth = 0;
  for (std::size_t at = start;; at += direction) {
    const std::string& word = tokens.at(at).word;
    if (depth == 0 && std::ranges::count(stops, word) > 0) return at;
    if (word == "(" || word == "[") depth += direction;
    if (word == ")" || word == "]") depth -= direction;
    if (depth < 0) return at;
  }
}

/// Takes the tokens from `first` up to `end` out, as one text that has the words of `language`.
std::string take(Tokens& tokens, std::size_t first, std::size_t end, std::string_view Entry::*language) {
  std::string text;
  for (std::size_t at = first; at < end; ++at) {
    const Token token = std::exchange(tokens[at], {});
    const Entry* entry = entry_of(types, token.word);
    if (entry == nullptr) entry = entry_of(built_ins, token.word);
    text.append(entry == nullptr ? token.word : entry->*language).append(token.space);
  }
  return text;
}

/// HLSL makes a vector from one value only by a cast.
void cast_single_values(Tokens& tokens) {
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (tokens[at].word.find("vec") > 1 || tokens[at + 1].word != "(") continue;
    if (tokens[reach(tokens, at + 2, 1, {","})].word == ",") continue;
    tokens[at - 1].space += "(";
    tokens[at].space = ")";
  }
}

std::string take_wgsl(Tokens& tokens, std::size_t first, std::size_t end) {
  const std::string text = take(tokens, first, end, &Entry::wgsl);
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// From the last on, so that one within another is a single word by the time that the outer one is done.
void select_for_choices(Tokens& tokens) {
  for (std::size_t mark = tokens.size() - 1; mark > 0; --mark) {
    if (tokens[mark].word != "?") continue;
    const std::size_t first = 1 + reach(tokens, mark - 1, -1, {"=", ",", ":", "?", "return"});
    const std::size_t colon = reach(tokens, mark + 1, 1, {":"});
    const std::size_t end = reach(tokens, colon + 1, 1, {",", ":", ";"});
    const std::string condition = take_wgsl(tokens, first, mark);
    const std::string yes = take_wgsl(tokens, mark + 1, colon);
    const std::string no = take_wgsl(tokens, colon + 1, end);
    tokens[mark] = tokens[colon] = {};
    tokens[first].word.append("select(").append(no).append(", ").append(yes).append(", ").append(condition) +=
        ")";
  }
}

void brace_branches(Tokens& tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].word != "if") continue;
    const std::size_t close = reach(tokens, at + 2, 1);
    if (tokens[close + 1].word == "{") continue;
    tokens[close].space += "{ ";
    tokens[reach(tokens, close + 1, 1, {";"})].space.insert(0, " }");
  }
}

/// In WGSL the type follows the name of a function, a variable or a parameter.
void turn_declarations(Tokens& tokens) {
  for (std::size_t at = 1; at + 2 < tokens.size(); ++at) {
    const Entry* type = entry_of(types, tokens[at].word);
    Token& name = tokens[at + 1];
    if (type == nullptr || !is_wordy(name.word[0])) continue;
    const std::string& next = tokens[at + 2].word;
    if (next == "(") {
      tokens[at].word = "fn";
      if (!type->wgsl.empty()) tokens[reach(tokens, at + 3, 1)].space.append("-> ").append(type->wgsl) += " ";
      continue;
    }
    const bool is_constant = tokens[at - 1].word == "const";
    if (is_constant) tokens[at - 1] = {};
    tokens[at] = next == "=" ? Token{is_constant ? "let" : "var", " "} : Token{};
    name.word.append(": ").append(type->wgsl);
  }
}

}  // namespace

std::string respell(std::string_view glsl, ShaderLanguage language) {
  if (language == ShaderLanguage::glsl) return std::string(glsl);
  Tokens tokens = tokens_of(glsl);
  if (language == ShaderLanguage::hlsl) {
    cast_single_values(tokens);
    return take(tokens, 0, tokens.size(), &Entry::hlsl);
  }
  turn_declarations(tokens);
  brace_branches(tokens);
  select_for_choices(tokens);
  return take(tokens, 0, tokens.size(), &Entry::wgsl);
}

}  // namespace argand::pack
