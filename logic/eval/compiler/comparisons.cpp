// The atoms that compare values: as numbers, as times or as text, by what stands on their two sides.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "logic/eval/compiler/compiler.hpp"
#include "logic/eval/compiler/quantity.hpp"
#include "logic/syntax/numbers.hpp"
#include "support/text.hpp"

namespace ceptor::eval {
namespace {

using TextCode = Dictionary::Code;

/// A string equals itself, and the other spellings of a truth value or a time.
bool spell_one_value(std::string_view a, std::string_view b) {
  return a == b || (cell_truth(a) && cell_truth(a) == cell_truth(b)) || (cell_time(a) && cell_time(a) == cell_time(b));
}

class ComparisonCompiler {
 public:
  ComparisonCompiler(Compiler& compiler, Context& context, Program& program, const Scope& scope)
      : compiler_(compiler),
        context_(context),
        program_(program),
        scope_(scope),
        builder_(program),
        arithmetic_(context, program) {}

  Value atom(const Expr& atom) {
    const Expr& left = atom.args[0];
    if (atom.op == Op::Missing) return is_missing(cells(left));
    if (atom.op == Op::Among) return is_among(left, std::span(atom.args).subspan(1));
    return compare(left, atom.comparison, atom.args[1]);
  }

 private:
  struct Side {
    const Column& column;
    Operand owner;

    const Subset& range() const { return *owner.range; }
  };

  Side cells(const Expr& column) { return {compiler_.column(column), compiler_.owner(column)}; }
  Value constant(double number) { return Value::exactly(program_.constant(number)); }

  Value compare(const Expr& left, Comparison comparison, const Expr& right) {
    if (left.op == Op::Text) {
      using enum Comparison;
      constexpr std::array converses{Equal, Unequal, Greater, GreaterEqual, Less, LessEqual};
      return compare(right, converses[static_cast<std::size_t>(comparison)], left);
    }
    if (is_equality(comparison) && left.op == Op::Column && (right.op == Op::Column || right.op == Op::Text)) {
      const Value equal = right.op == Op::Text ? is_among(left, {&right, 1}) : are_equal(cells(left), cells(right));
      return comparison == Comparison::Equal ? equal : builder_.negate(equal);
    }
    if (is_temporal(left, right)) {
      const Quantity::Pointer first = time(left);
      return arithmetic_.compare(comparison, first, time(right));
    }
    if (right.op == Op::Text) return builder_.compare(comparison, text_order(left, right), constant(0));
    const Quantity::Pointer first = compiler_.quantity(left);
    return arithmetic_.compare(comparison, first, compiler_.quantity(right));
  }

  // Times.

  static bool only_chooses(const Expr& side) {
    return side.op == Op::Column || side.op == Op::Text ||
           ((side.op == Op::Min || side.op == Op::Max) && std::ranges::all_of(side.args, only_chooses));
  }

  bool is_temporal(const Expr& left, const Expr& right) {
    if (!only_chooses(left) || !only_chooses(right)) return false;
    if (right.op == Op::Text) return cell_time(right.text).has_value();
    const auto has_times = [&](const Expr& part) {
      return part.op == Op::Column && holds_times(compiler_.column(part), *compiler_.owner(part).range);
    };
    return any_part(left, has_times) || any_part(right, has_times);
  }

  Quantity::Pointer time(const Expr& side) {
    if (side.op == Op::Column) return arithmetic_.time_cell(compiler_.column(side), compiler_.owner(side));
    if (side.op == Op::Text) {
      const Time instant = cell_time(side.text).value_or(Time());
      return arithmetic_.constant(rounded_seconds(instant), exact_seconds(instant));
    }
    std::vector<Quantity::Pointer> args;
    args.reserve(side.args.size());
    for (const Expr& arg : side.args) args.push_back(time(arg));
    return arithmetic_.operation(side, std::move(args), scope_);
  }

  // Two columns.

  Value are_equal(const Side& a, const Side& b) {
    if (holds_numbers(a) && holds_numbers(b)) {
      const Quantity::Pointer first = arithmetic_.cell(a.column, a.owner);
      return arithmetic_.compare(Comparison::Equal, first, arithmetic_.cell(b.column, b.owner));
    }
    const auto codes = [&](const Side& side) {
      return Value::exactly(gather(program_, context_.codes(side.column, side.range()), side.owner));
    };
    const Value first = codes(a), second = codes(b);
    if (holds_times(a.column, a.range())) context_.cells.require_iso_dates(b.column, b.range());
    if (holds_times(b.column, b.range())) context_.cells.require_iso_dates(a.column, a.range());
    if (a.column.type() == CellType::Text || b.column.type() == CellType::Text) note_near_spellings(a, b);
    return builder_.compare(Comparison::Equal, first, second);
  }

  static bool holds_numbers(const Side& side) {
    const CellType type = side.column.type();
    return (type == CellType::Whole || type == CellType::Double || type == CellType::Single) &&
           !side.column.content().ambiguous_number;
  }

  void note_near_spellings(const Side& a, const Side& b) {
    context_.remember(context_.spelling_checks, {&a.column, a.owner.range, &b.column, b.owner.range}, [&] {
      const Dictionary &texts = *a.column.coded().dictionary, &others = *b.column.coded().dictionary;
      const std::vector<bool> is_used = used_codes(a), is_other_used = used_codes(b);
      for (TextCode code = 0; code < texts.size(); ++code) {
        if (!is_used[code]) continue;
        for (const TextCode other : context_.cells.spellings(b.column).find(texts[code])) {
          if (!is_other_used[other] || texts[code] == others[other] ||
              value_key(texts[code]) == value_key(others[other]))
            continue;
          note_near(b, others[other], texts[code]);
          return true;
        }
      }
      return false;
    });
  }

  void note_near(const Side& side, std::string_view found, std::string_view wanted) {
    context_.caveats.near_spellings.insert(
        fmt::format("column {} has {}, which is not {}", quote(side.column.name()), quote(found), quote(wanted)));
  }

  static std::vector<bool> used_codes(const Side& side) {
    const auto& [texts, codes] = side.column.coded();
    std::vector<bool> is_used(texts->size());
    for (const Row row : side.range().rows) is_used[codes[row]] = true;
    return is_used;
  }

  // A column and constants.

  Value is_missing(const Side& side) {
    return Value::exactly(gather(program_, context_.cells.missing(side.column, side.owner.dataset()), side.owner));
  }

  /// Any mark of a missing value stands for all of them, and with one in the set, missing cells are no error.
  Value is_among(const Expr& column, std::span<const Expr> elements) {
    Side side = cells(column);
    const auto is_mark = [&](const Expr& element) {
      return element.op == Op::Text && side.column.is_missing_mark(element.text);
    };
    std::optional<Value> any;
    const auto add = [&](const Value& next) { any = any ? builder_.greatest(*any, next) : next; };
    if (std::ranges::any_of(elements, is_mark)) {
      add(is_missing(side));
      if (std::ranges::all_of(elements, is_mark)) return *any;
      if (side.owner.variable == Operand::fixed && side.column.is_missing(side.range().rows[0])) return *any;
      side.owner.range = &present(side);
    }
    std::vector<TextCode> codes;
    for (const Expr& element : elements) {
      if (element.op == Op::Number) {
        const Quantity::Pointer cell = arithmetic_.cell(side.column, side.owner);
        add(arithmetic_.compare(Comparison::Equal, cell, compiler_.quantity(element)));
      } else if (!is_mark(element)) {
        add_matches(side, element.text, codes);
      }
    }
    if (!codes.empty()) add(has_code(side, codes));
    return any ? *any : constant(0);
  }

  const Subset& present(const Side& side) {
    return context_.remember(context_.present_rows, {&side.column, side.owner.range}, [&] {
      Subset kept = side.range();
      std::erase_if(kept.rows, [&](Row row) { return side.column.is_missing(row); });
      return kept;
    });
  }

  void add_matches(const Side& side, const std::string& text, std::vector<TextCode>& matches) {
    context_.cells.require_text(side.column, side.range());
    if (cell_time(text)) {
      context_.cells.require_iso_dates(side.column, side.range());
    } else if (looks_like_date(text) && holds_times(side.column, side.range())) {
      refuse_cell(side.column, side.range().rows.front(),
                  fmt::format("but {} is not a time; {}", quote(text), iso_advice));
    }
    const CodedText& coded = side.column.coded();
    for (const TextCode code : context_.cells.spellings(side.column).find(text)) {
      const std::string_view found = (*coded.dictionary)[code];
      if (context_.merges_spellings || spell_one_value(text, found)) {
        matches.push_back(code);
      } else if (std::ranges::any_of(side.range().rows, [&](Row row) { return coded.codes[row] == code; })) {
        note_near(side, found, text);
      }
    }
  }

  Value has_code(const Side& side, const std::vector<TextCode>& codes) {
    if (codes.size() == 1) return builder_.compare(Comparison::Equal, text_codes(side), constant(codes[0]));
    std::vector<std::int8_t> is_listed(side.column.coded().dictionary->size());
    for (const TextCode code : codes) is_listed[code] = 1;
    return look_up(side, std::move(is_listed));
  }

  /// Negative where the cell comes before the string, letter by letter, and 0 where they are the same.
  Value text_order(const Expr& column, const Expr& text) {
    if (column.op != Op::Column) throw InputError(text.place, fmt::format("{} is not a time", quote(text.text)));
    const Side side = cells(column);
    context_.cells.require_text(side.column, side.range());
    const auto& [texts, codes] = side.column.coded();
    std::vector<std::int8_t> signs(texts->size());
    std::vector<bool> is_known(texts->size());
    for (const Row row : side.range().rows) {
      if (is_known[codes[row]]) continue;
      is_known[codes[row]] = true;
      const std::string_view cell = (*texts)[codes[row]];
      signs[codes[row]] = static_cast<std::int8_t>(std::clamp(cell.compare(text.text), -1, 1));
      if (!is_order_misleading(cell, text.text)) continue;
      refuse_cell(side.column, row,
                  fmt::format("which would be compared with {} letter by letter; write a number without quotes, and "
                              "dates as in ISO 8601, like 2023-01-31",
                              quote(text.text)));
    }
    return look_up(side, std::move(signs));
  }

  Value text_codes(const Side& side) {
    return Value::exactly(gather(program_, side.column.coded().codes.data(), side.owner));
  }

  Value look_up(const Side& side, std::vector<std::int8_t> by_code) {
    const auto table = std::make_shared<const std::vector<std::int8_t>>(std::move(by_code));
    const Slot code = text_codes(side).value;
    return Value::exactly(elementwise(program_, {.code = Opcode::LookUp, .source = table.get()}, code, code,
                                      [table](double at, double) { return (*table)[static_cast<std::size_t>(at)]; }));
  }

  Compiler& compiler_;
  Context& context_;
  Program& program_;
  const Scope& scope_;
  ProgramBuilder builder_;
  Arithmetic arithmetic_;
};

/// In a condition on data, `true` and `false` are values unless the data has such a column.
void read_truth_values(Expr& expr, const Dataset& dataset) {
  if (expr.op == Op::Column && is_truth_word(expr.text) && !dataset.has_column(expr.text)) {
    expr.op = Op::Number;
  }
  for (Expr& arg : expr.args) read_truth_values(arg, dataset);
}

}  // namespace

Value Compiler::comparison(const Expr& atom) {
  ComparisonCompiler comparisons(*this, context_, program_, scope_);
  const bool is_condition = scope_.entries.size() == 1 && scope_.entries[0].name.empty();
  if (!is_condition || atom.op != Op::Compare) return comparisons.atom(atom);
  Expr condition = atom;
  read_truth_values(condition, scope_.entries[0].operand.dataset());
  return comparisons.atom(condition);
}

}  // namespace ceptor::eval
