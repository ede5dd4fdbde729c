// Delimited text row by row. libcsv knows the quoting; it is fed a line at a time, since it counts no lines itself.
// A line without a quote is only cut at its separators, which halves the time for a large table of numbers.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace ceptor {

class CsvScanner {
 public:
  enum class Step : std::uint8_t {
    Row,        ///< One that is not empty.
    End,        ///< Of the text.
    BadQuote,   ///< Text follows a closing quote. Scanning can go on from the next line.
    OpenQuote,  ///< The text ends within quotes.
  };

  /// `first_line` is the number of the text's first. Only rows that start before the offset `stop` are read.
  CsvScanner(std::string_view text, char separator, std::size_t first_line = 1,
             std::size_t stop = std::string_view::npos);
  ~CsvScanner();

  Step next();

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
  void add_cell(const char* start, const char* end);
  void split(std::string_view line);
  bool feed(std::string_view bytes);
  Step scan_quoted(std::string_view line);

  std::unique_ptr<csv_parser> parser_;
  std::string_view rest_;
  std::size_t unread_bytes_;  ///< How much of the text lies beyond `stop`.
  std::size_t line_ = 0, next_line_;
  std::string joined_;             ///< A quoted row's cells, one after another.
  std::vector<std::size_t> ends_;  ///< Of each in `joined_`.
  bool is_quoted_ = false, is_row_complete_ = false;
  std::vector<std::string_view> cells_;
};

}  // namespace ceptor
