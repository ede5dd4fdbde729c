#include "reasoner/datatypes.hpp"

#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <set>

#include "reasoner/knowledge.hpp"
#include "support/text.hpp"

namespace ceptor::reasoner {
namespace {

using owl::Term;

constexpr int integer_layer = 0, decimal_layer = 1, rational_layer = 2, real_layer = 3;
constexpr std::string_view reals = "owl:real", strings = "xsd:string", tagged_strings = "rdf:langString";
constexpr std::size_t longest_number = 1000;

struct Datatype {
  std::string_view space;
  int layer = real_layer;
  const char *least = nullptr, *greatest = nullptr;
};

const std::map<std::string_view, Datatype>& datatypes() {
  static const std::map<std::string_view, Datatype> table{
      {"owl:real", {reals}},
      {"owl:rational", {reals, rational_layer}},
      {"xsd:decimal", {reals, decimal_layer}},
      {"xsd:integer", {reals, integer_layer}},
      {"xsd:nonNegativeInteger", {reals, integer_layer, "0"}},
      {"xsd:positiveInteger", {reals, integer_layer, "1"}},
      {"xsd:nonPositiveInteger", {reals, integer_layer, nullptr, "0"}},
      {"xsd:negativeInteger", {reals, integer_layer, nullptr, "-1"}},
      {"xsd:long", {reals, integer_layer, "-9223372036854775808", "9223372036854775807"}},
      {"xsd:int", {reals, integer_layer, "-2147483648", "2147483647"}},
      {"xsd:short", {reals, integer_layer, "-32768", "32767"}},
      {"xsd:byte", {reals, integer_layer, "-128", "127"}},
      {"xsd:unsignedLong", {reals, integer_layer, "0", "18446744073709551615"}},
      {"xsd:unsignedInt", {reals, integer_layer, "0", "4294967295"}},
      {"xsd:unsignedShort", {reals, integer_layer, "0", "65535"}},
      {"xsd:unsignedByte", {reals, integer_layer, "0", "255"}},
      {"xsd:float", {"xsd:float"}},
      {"xsd:double", {"xsd:double"}},
      {"xsd:boolean", {"xsd:boolean"}},
      {"xsd:string", {strings}},
      {"rdf:PlainLiteral", {strings}},  // And the tagged strings.
      {"rdf:langString", {tagged_strings}},
      {"xsd:anyURI", {"xsd:anyURI"}},
      {"rdf:XMLLiteral", {"rdf:XMLLiteral"}},
      {"xsd:date", {"xsd:date"}},
      {"xsd:dateTime", {"xsd:dateTime"}},
      {"xsd:dateTimeStamp", {"xsd:dateTime", 0}}};
  return table;
}

const Datatype& datatype_named(const std::string& name) {
  const auto found = datatypes().find(name);
  if (found == datatypes().end()) throw Unsupported("the datatype " + quote(name) + " is not supported");
  return found->second;
}

bool is_floating(std::string_view space) { return space == "xsd:float" || space == "xsd:double"; }
bool is_text(std::string_view space) { return space == strings || space == tagged_strings; }

std::optional<Integer> integer_of(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || text.size() > longest_number || text.find_first_not_of("0123456789") != std::string_view::npos)
    return {};
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));  // GMP reads 010 as octal.
  const Integer magnitude{std::string(text)};
  return is_negative ? -magnitude : magnitude;
}

DataValue real_value(const Rational& number) {
  Integer rest = denominator(number);
  const bool is_whole = rest == 1;
  for (const int factor : {2, 5}) {
    while (rest % factor == 0) rest /= factor;
  }
  return {std::string(reals), number.str(), number, 0,
          is_whole    ? integer_layer
          : rest == 1 ? decimal_layer
                      : rational_layer};
}

std::optional<DataValue> parse_real(std::string text, int layer) {
  std::optional<Integer> divisor = 1;
  const std::size_t mark = text.find(layer == decimal_layer ? '.' : '/');
  if (mark != std::string::npos && layer == decimal_layer) {
    divisor = integer_of('1' + std::string(text.size() - mark - 1, '0'));
    text.erase(mark, 1);
  } else if (mark != std::string::npos && layer == rational_layer) {
    divisor = integer_of(text.substr(mark + 1));
    text.resize(mark);
  }
  const std::optional<Integer> dividend = integer_of(text);
  if (!dividend || !divisor || *divisor <= 0) return std::nullopt;
  return real_value(Rational(*dividend) / Rational(*divisor));
}

/// +0 and -0 are equal but not the same value.
DataValue floating_value(std::string_view space, double number) {
  return {.space = std::string(space),
          .identity = std::isnan(number) ? "NaN" : fmt::format("{:a}", number),
          .floating = number};
}

template <class Float>
std::optional<DataValue> parse_floating(std::string_view text, std::string_view space) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Float number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return floating_value(space, number);
}

/// Whether the calendar and the clock have it. The digits are where they belong, and the zone starts at `zone_at`.
bool is_real_time(const std::string& text, bool has_clock, std::size_t zone_at) {
  const auto number = [&](std::size_t at, std::size_t digits = 2) { return std::stoi(text.substr(at, digits)); };
  if (!(std::chrono::year(number(0, 4)) / number(5) / number(8)).ok()) return false;
  if (has_clock && (number(11) > 23 || number(14) > 59 || number(17) > 59)) return false;
  if (text.size() <= zone_at + 1) return true;
  return number(zone_at + 4) <= 59 && 60 * number(zone_at + 1) + number(zone_at + 4) <= 14 * 60;
}

/// Times in different zones are different values in OWL 2, so only the spelling needs to be made canonical.
std::optional<DataValue> parse_time(std::string text, std::string_view space) {
  if (text.ends_with("+00:00") || text.ends_with("-00:00")) text.replace(text.size() - 6, 6, "Z");
  std::string shape = text;
  std::replace_if(
      shape.begin(), shape.end(), [](char c) { return c >= '0' && c <= '9'; }, '9');
  const std::string_view start = space == "xsd:date" ? "9999-99-99" : "9999-99-99T99:99:99";
  if (!shape.starts_with(start)) return std::nullopt;
  const bool has_clock = space != "xsd:date", has_fraction = has_clock && shape.compare(start.size(), 2, ".9") == 0;
  const std::size_t zone_at =
      has_fraction ? std::min(shape.find_first_not_of('9', start.size() + 1), shape.size()) : start.size();
  const std::string zone = shape.substr(zone_at);
  if (!zone.empty() && zone != "Z" && zone != "+99:99" && zone != "-99:99") return std::nullopt;
  if (!is_real_time(text, has_clock, zone_at)) return std::nullopt;
  std::size_t end = zone_at;
  while (end > start.size() && (text[end - 1] == '0' || text[end - 1] == '.')) --end;
  return DataValue{
      .space = std::string(space), .identity = text.erase(end, zone_at - end), .layer = zone.empty() ? 1 : 0};
}

DataValue text_value(const std::string& text, const std::string& tag) {
  return {std::string(tag.empty() ? strings : tagged_strings), text + '@' + lower_case(tag), code_point_count(text)};
}

std::optional<DataValue> parse_value(const std::string& text, const std::string& type) {
  if (type.starts_with('@')) return text_value(text, type.substr(1));
  if (type == strings) return text_value(text, "");
  if (const std::size_t at = text.rfind('@'); type == "rdf:PlainLiteral" && at != std::string::npos) {
    return text_value(text.substr(0, at), text.substr(at + 1));
  }
  const Datatype& datatype = datatype_named(type);
  const std::string_view space = datatype.space;
  const std::string trimmed(trim(text));
  if (is_text(space)) return std::nullopt;
  if (space == reals) return parse_real(trimmed, datatype.layer);
  if (space == "xsd:float") return parse_floating<float>(trimmed, space);
  if (space == "xsd:double") return parse_floating<double>(trimmed, space);
  if (space.starts_with("xsd:date")) return parse_time(trimmed, space);
  if (space != "xsd:boolean") return DataValue{type, '=' + text};
  if (trimmed == "true" || trimmed == "1") return DataValue{type, "true"};
  return trimmed == "false" || trimmed == "0" ? std::optional(DataValue{type, "false"}) : std::nullopt;
}

bool is_in_datatype(const DataValue& value, const std::string& name) {
  const Datatype& datatype = datatype_named(name);
  if (name == "rdf:PlainLiteral") return is_text(value.space);
  return value.space == datatype.space && value.layer <= datatype.layer &&
         (datatype.least == nullptr || value.position >= Rational(datatype.least)) &&
         (datatype.greatest == nullptr || value.position <= Rational(datatype.greatest));
}

bool is_length_facet(const std::string& facet) {
  return facet == "xsd:length" || facet == "xsd:minLength" || facet == "xsd:maxLength";
}

bool meets_facet(const DataValue& value, const Term& facet) {
  const DataValue bound = value_of(facet.args.front());
  if (std::isnan(value.floating) || std::isnan(bound.floating)) return false;
  const auto place = [](const DataValue& one) { return std::tie(one.floating, one.position, one.side); };
  if (place(value) == place(bound)) return !facet.text.ends_with("Exclusive");
  return facet.text.starts_with(place(value) > place(bound) ? "xsd:min" : "xsd:max");
}

template <class Float>
void add_floating_samples(std::string_view space, const std::set<double>& cuts, std::size_t count,
                          std::vector<DataValue>& samples) {
  constexpr Float infinity = std::numeric_limits<Float>::infinity();
  for (const double special : {0.0, -0.0, std::nan("")}) samples.push_back(floating_value(space, special));
  for (const double cut : cuts) {
    for (const Float direction : {-infinity, infinity}) {
      auto number = static_cast<Float>(cut);
      for (std::size_t step = 0; step <= count; ++step, number = std::nextafter(number, direction)) {
        samples.push_back(floating_value(space, number));
      }
    }
  }
}

/// Values on both sides of every bound and every named value, in every space.
std::vector<DataValue> samples_around(const std::vector<DataValue>& constants, std::size_t count) {
  std::set<Rational> cuts{0};
  std::set<double> floating_cuts{0};
  for (const DataValue& constant : constants) {
    if (constant.space == reals) cuts.insert(constant.position);
    if (is_floating(constant.space) && !std::isnan(constant.floating)) floating_cuts.insert(constant.floating);
  }
  std::vector<DataValue> samples{text_value("", ""), {"xsd:boolean", "true"}, {"xsd:boolean", "false"}};
  const auto add_unnamed = [&](std::string_view space, const Rational& position, int side, int layer) {
    for (std::size_t i = 0; i < count; ++i) {
      samples.push_back({std::string(space), fmt::format("#{}", samples.size()), position, side, layer});
    }
  };
  for (const Rational& cut : cuts) {
    const Rational whole(numerator(cut) / denominator(cut));
    samples.push_back(real_value(cut));
    for (long step = -static_cast<long>(count) - 1; step <= static_cast<long>(count) + 1; ++step) {
      samples.push_back(real_value(whole + step));
    }
    for (const int side : {-1, 1}) {
      for (const int layer : {decimal_layer, rational_layer, real_layer}) add_unnamed(reals, cut, side, layer);
    }
    for (const int step : {-1, 0, 1}) {
      if (whole + step > 0) add_unnamed(strings, whole + step, 0, 0);
      if (whole + step >= 0) add_unnamed(tagged_strings, whole + step, 0, 0);
    }
  }
  add_floating_samples<float>("xsd:float", floating_cuts, count, samples);
  add_floating_samples<double>("xsd:double", floating_cuts, count, samples);
  for (const std::string_view space : {"xsd:anyURI", "rdf:XMLLiteral", "xsd:date", "xsd:dateTime", "any other"}) {
    add_unnamed(space, 0, 0, 0);
  }
  add_unnamed("xsd:dateTime", 0, 0, 1);
  return samples;
}

}  // namespace

DataValue value_of(const Term& literal) {
  const std::string& type = literal.args.front().text;
  const std::optional<DataValue> value = parse_value(literal.text, type);
  if (!value || (!type.starts_with('@') && !is_in_datatype(*value, type))) {
    throw Unsupported(fmt::format("{} can't be read as {}", quote(literal.text), type));
  }
  return *value;
}

bool is_in_range(const DataValue& value, const Term& range) {
  const auto holds_it = [&](const Term& part) { return is_in_range(value, part); };
  const std::vector<Term>& parts = range.args;
  switch (range.kind) {
    case Term::Kind::Thing: return true;
    case Term::Kind::Not: return !holds_it(parts.front());
    case Term::Kind::And: return std::all_of(parts.begin(), parts.end(), holds_it);
    case Term::Kind::Or:
    case Term::Kind::OneOf: return std::any_of(parts.begin(), parts.end(), holds_it);
    case Term::Kind::Datatype:
      return is_in_datatype(value, range.text) && std::all_of(parts.begin(), parts.end(), holds_it);
    case Term::Kind::Facet: return meets_facet(value, range);
    case Term::Kind::Literal: {
      const DataValue named = value_of(range);
      return value.space == named.space && value.identity == named.identity;
    }
    default: return false;
  }
}

void require_supported(const Term& range) {
  if (range.kind == Term::Kind::Literal) return static_cast<void>(value_of(range));
  if (range.kind != Term::Kind::Datatype) {
    for (const Term& part : range.args) require_supported(part);
    return;
  }
  const std::string_view space = datatype_named(range.text).space;
  for (const Term& facet : range.args) {
    const bool is_bound = facet.text == "xsd:minInclusive" || facet.text == "xsd:minExclusive" ||
                          facet.text == "xsd:maxInclusive" || facet.text == "xsd:maxExclusive";
    const DataValue bound = value_of(facet.args.front());
    const bool fits = is_text(space)
                          ? is_length_facet(facet.text) && bound.space == reals && bound.layer == integer_layer
                          : is_bound && bound.space == space && (space == reals || is_floating(space));
    if (!fits)
      throw Unsupported(fmt::format("the facet {} of {} is not supported", quote(manchester(facet)), range.text));
  }
}

std::vector<DataValue> representative_values(const std::vector<const Term*>& ranges, std::size_t count) {
  std::vector<DataValue> values, constants;
  std::set<std::pair<std::string, std::string>> seen;
  std::vector<const Term*> tests;
  const std::function<void(const Term&)> note = [&](const Term& range) {
    if (range.kind == Term::Kind::Literal) {
      constants.push_back(value_of(range));
      if (seen.emplace(constants.back().space, constants.back().identity).second) values.push_back(constants.back());
      return;
    }
    if (range.kind == Term::Kind::Datatype) {
      tests.push_back(&range);
      for (const char* bound : {datatype_named(range.text).least, datatype_named(range.text).greatest}) {
        if (bound != nullptr) constants.push_back(real_value(Rational(bound)));
      }
    }
    std::for_each(range.args.begin(), range.args.end(), note);
  };
  for (const Term* range : ranges) note(*range);

  std::map<std::vector<bool>, std::size_t> kept;
  for (DataValue& sample : samples_around(constants, count)) {
    if (!seen.emplace(sample.space, sample.identity).second) continue;
    std::vector<bool> answers;
    answers.reserve(tests.size());
    for (const Term* test : tests) answers.push_back(is_in_range(sample, *test));
    if (kept[answers]++ < count) values.push_back(std::move(sample));
  }
  return values;
}

}  // namespace ceptor::reasoner
