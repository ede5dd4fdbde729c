#include "dataset/readers/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <new>

#include "dataset/readers/lines.hpp"

namespace ceptor {
namespace {

constexpr unsigned char strict_csv = CSV_STRICT | CSV_REPALL_NL;

/// libcsv trims outside quotes only, and knows no no-break space.
std::string_view without_padding(std::string_view cell) {
  constexpr std::string_view no_break_space = "\u00A0";
  const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; };
  while (!cell.empty()) {
    if (is_blank(cell.front())) {
      cell.remove_prefix(1);
    } else if (is_blank(cell.back())) {
      cell.remove_suffix(1);
    } else if (cell.starts_with(no_break_space)) {
      cell.remove_prefix(no_break_space.size());
    } else if (cell.ends_with(no_break_space)) {
      cell.remove_suffix(no_break_space.size());
    } else {
      break;
    }
  }
  return cell;
}

}  // namespace

CsvScanner::CsvScanner(std::string_view text, char separator, std::size_t first_line, std::size_t stop)
    : parser_(std::make_unique<csv_parser>()),
      rest_(text),
      unread_bytes_(text.size() - std::min(stop, text.size())),
      next_line_(first_line) {
  csv_init(parser_.get(), strict_csv);
  csv_set_delim(parser_.get(), separator);
}

CsvScanner::~CsvScanner() { csv_free(parser_.get()); }

std::string_view CsvScanner::next_text_line() {
  ++next_line_;
  return take_line(rest_);
}

inline void CsvScanner::add_cell(const char* start, const char* end) {
  // Padding starts or ends with a blank, or with a byte beyond ASCII, which is negative as a signed char.
  const auto is_plain = [](char byte) { return static_cast<signed char>(byte) > ' '; };
  std::string_view cell(start, end - start);
  if (start != end && !(is_plain(*start) && is_plain(end[-1]))) cell = without_padding(cell);
  cells_.emplace_back(cell.data(), cell.size());
}

bool CsvScanner::feed(std::string_view bytes) {
  const auto on_cell = [](void* cell, std::size_t size, void* self) {
    auto& scanner = *static_cast<CsvScanner*>(self);
    scanner.joined_.append(static_cast<const char*>(cell), size);
    scanner.ends_.push_back(scanner.joined_.size());
  };
  const auto on_row = [](int, void* self) { static_cast<CsvScanner*>(self)->is_row_complete_ = true; };
  const auto parse = [&](std::size_t size) {
    bytes.remove_prefix(csv_parse(parser_.get(), bytes.data(), size, on_cell, on_row, this));
  };
  // libcsv grows its buffer by this step, so a fixed one would make a long cell quadratic.
  csv_set_blk_size(parser_.get(), std::max(bytes.size() + 1, csv_get_buffer_size(parser_.get())));
  for (parse(bytes.size()); !bytes.empty(); parse(bytes.size())) {
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    if (parser_->quoted != 0) return false;
    // A quote within an unquoted cell, as in 5" nail, can only be text.
    csv_set_opts(parser_.get(), CSV_REPALL_NL);
    parse(1);
    csv_set_opts(parser_.get(), strict_csv);
  }
  return true;
}

CsvScanner::Step CsvScanner::scan_quoted(std::string_view line) {
  joined_.clear();
  ends_.clear();
  for (is_row_complete_ = false;; line = next_text_line()) {
    if (!feed(line) || !feed("\n")) {
      csv_fini(parser_.get(), nullptr, nullptr, nullptr);
      return Step::BadQuote;
    }
    if (is_row_complete_) break;
    if (rest_.empty()) return Step::OpenQuote;
  }
  std::size_t start = 0;
  for (const std::size_t end : ends_) {
    add_cell(joined_.data() + start, joined_.data() + end);
    start = end;
  }
  return Step::Row;
}

void CsvScanner::split(std::string_view line) {
  const char separator = static_cast<char>(csv_get_delim(parser_.get()));
  const char* start = line.data();
  const auto cut_at = [&](const char* letter) {
    add_cell(start, letter);
    start = letter + 1;
  };
  // Eight bytes at a time. `found` has the high bit of each byte that is the separator.
  constexpr std::uint64_t ones = 0x0101010101010101, low_bits = 0x7F * ones;
  std::size_t at = 0;
  for (; at + 8 <= line.size(); at += 8) {
    const std::uint64_t word =
        boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(&line[at])) ^ (separator * ones);
    for (std::uint64_t found = ~(((word & low_bits) + low_bits) | word | low_bits); found != 0; found &= found - 1) {
      cut_at(&line[at + std::countr_zero(found) / 8]);
    }
  }
  for (; at < line.size(); ++at) {
    if (line[at] == separator) cut_at(&line[at]);
  }
  add_cell(start, line.data() + line.size());
}

CsvScanner::Step CsvScanner::next() {
  do {
    if (rest_.size() <= unread_bytes_) return Step::End;
    cells_.clear();
    line_ = next_line_;
    const std::string_view line = next_text_line();
    is_quoted_ = line.find('"') != std::string_view::npos;
    if (!is_quoted_) {
      split(line);
    } else if (const Step step = scan_quoted(line); step != Step::Row) {
      return step;
    }
  } while (std::all_of(cells_.begin(), cells_.end(), [](std::string_view cell) { return cell.empty(); }));
  return Step::Row;
}

}  // namespace ceptor
