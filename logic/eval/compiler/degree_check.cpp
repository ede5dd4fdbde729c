#include "logic/eval/compiler/degree_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "logic/algebra/reductions.hpp"
#include "logic/eval/compiler/compiler.hpp"
#include "support/text.hpp"

namespace ceptor::eval {
namespace {

bool is_degree(double x) { return std::abs(x - 0.5) <= 0.5 + 1e-6; }
constexpr auto clamped_degree = [](double x, double /*same*/) { return lesser(greater(0.0, x), 1.0); };

class DegreeCheck {
 public:
  DegreeCheck(const Expr& atom, const std::vector<Operand>& arguments, const Column* column)
      : name_(atom.text), place_(atom.place), column_(column) {
    for (const Operand& argument : arguments) named_.entries.push_back({"", argument});
  }

  void operator()(const Batch& batch, const double* numbers, double* degrees) const {
    transform_arrays(numbers, numbers, degrees, batch.size, clamped_degree);
    if (sum_of(batch.size, [numbers](std::size_t i) { return is_degree(numbers[i]) ? 0.0 : 1.0; }) == 0) return;
    const std::size_t bad =
        std::find_if(numbers, numbers + batch.size, [](double x) { return !is_degree(x); }) - numbers;
    if (column_ != nullptr) column_->require_numbers(std::vector{named_.entries[0].operand.row(batch, bad)});
    refuse_instance(named_, batch, bad, place_,
                    fmt::format("{} is {}, but a degree lies in [0, 1]", quote(name_), numbers[bad]));
  }

 private:
  Scope named_;
  std::string name_;
  Place place_;
  const Column* column_;
};

}  // namespace

Value checked_degree(Program& program, const Value& value, const Expr& atom, const std::vector<Operand>& arguments,
                     const Column* column) {
  const Slot checked =
      program.add_stateless({Opcode::CheckDegree}, {value.value},
                            [check = DegreeCheck(atom, arguments, column)](const Batch& batch, auto in, auto out) {
                              check(batch, in[0], out[0]);
                            });
  if (value.is_exact()) return Value::exactly(checked);
  const auto clamp = [&](Slot bound) { return elementwise(program, {Opcode::Clamp}, bound, bound, clamped_degree); };
  return {checked, clamp(value.low), clamp(value.high)};
}

}  // namespace ceptor::eval
