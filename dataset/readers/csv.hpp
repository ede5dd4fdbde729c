// Delimited text row by row. libcsv knows the quoting; it is fed a line at a time, since it counts no lines itself.
// A line without a quote is only cut at its separators.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace ceptor {

struct Dialect {
  char separator = ',';    ///< A space stands for a run of them.
  bool has_quotes = true;  ///< Otherwise a quote is text.
};

/// Without the spaces, tabs, line breaks and no-break spaces around it.
std::string_view without_padding(std::string_view cell);

class CsvScanner {
 public:
  enum class Step : std::uint8_t {
    Row,
    Empty,      ///< A row whose cells all are.
    BadQuote,   ///< Text follows a closing quote. Scanning can go on from the next line.
    OpenQuote,  ///< The text ends within quotes.
  };

  /// `first_line` is the number of the text's first. Only rows that start before the offset `stop` are read.
  CsvScanner(std::string_view text, Dialect dialect, std::size_t first_line = 1,
             std::size_t stop = std::string_view::npos);
  ~CsvScanner();

  bool is_done() const { return rest_.size() <= unread_bytes_; }
  /// Skips a byte-order mark at the row's start, where joined files have one.
  Step next();
  /// For a caller that has read the next line itself. `rest` is the text after it.
  void skip_line(std::string_view rest) {
    rest_ = rest;
    ++next_line_;
  }

  /// The current row's cells, without padding. They lie in the text, unless the row `is_quoted`: then they last until
  /// the next step.
  const std::vector<std::string_view>& cells() const { return cells_; }
  bool is_quoted() const { return is_quoted_; }
  /// Where the current row starts.
  std::size_t line() const { return line_; }
  /// The text after the current row, and the number of its first line.
  std::string_view rest() const { return rest_; }
  std::size_t next_line() const { return next_line_; }

 private:
  std::string_view next_text_line();
  void split(std::string_view line);
  bool feed(std::string_view bytes);
  Step scan_quoted(std::string_view line);

  std::unique_ptr<csv_parser> parser_;
  Dialect dialect_;
  std::string_view rest_;
  std::size_t unread_bytes_;  ///< How much of the text lies beyond `stop`.
  std::size_t line_ = 0, next_line_;
  std::string joined_;             ///< A quoted row's cells, one after another.
  std::vector<std::size_t> ends_;  ///< Of each in `joined_`.
  bool is_quoted_ = false, is_row_complete_ = false;
  std::vector<std::string_view> cells_;
};

}  // namespace ceptor
