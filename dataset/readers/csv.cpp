#include "dataset/readers/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

#include "dataset/readers/lines.hpp"
#include "support/decoding.hpp"

namespace ceptor {
namespace {

constexpr unsigned char strict_csv = CSV_STRICT | CSV_REPALL_NL;

}  // namespace

// libcsv trims outside quotes only, and knows no no-break space.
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

CsvScanner::CsvScanner(std::string_view text, Dialect dialect, std::size_t first_line, std::size_t stop)
    : parser_(std::make_unique<csv_parser>()),
      dialect_(dialect),
      rest_(text),
      unread_bytes_(text.size() - std::min(stop, text.size())),
      next_line_(first_line) {
  csv_init(parser_.get(), strict_csv);
  csv_set_delim(parser_.get(), dialect.separator);
}

CsvScanner::~CsvScanner() { csv_free(parser_.get()); }

std::string_view CsvScanner::next_text_line() {
  ++next_line_;
  return take_line(rest_);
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
    cells_.push_back(without_padding(std::string_view(joined_).substr(start, end - start)));
    start = end;
  }
  return Step::Row;
}

void CsvScanner::split(std::string_view line) {
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = line.find(dialect_.separator, start);
    const std::string_view cell = without_padding(line.substr(start, end - start));
    if (!cell.empty() || dialect_.separator != ' ') cells_.push_back(cell);
  }
}

CsvScanner::Step CsvScanner::next() {
  cells_.clear();
  line_ = next_line_;
  std::string_view line = next_text_line();
  if (line.starts_with(utf8_mark)) line.remove_prefix(utf8_mark.size());
  is_quoted_ = dialect_.has_quotes && line.find('"') != std::string_view::npos;
  if (!is_quoted_) {
    split(line);
  } else if (const Step step = scan_quoted(line); step != Step::Row) {
    return step;
  }
  return std::ranges::all_of(cells_, [](std::string_view cell) { return cell.empty(); }) ? Step::Empty : Step::Row;
}

}  // namespace ceptor
