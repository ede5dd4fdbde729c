#include "report/markup.hpp"

#include <fmt/format.h>

#include <boost/locale/utf.hpp>

#include "support/text.hpp"

namespace ceptor::report {

std::string escape_markup(std::string_view text) {
  namespace utf = boost::locale::utf;
  std::string result;
  for (const char* at = text.begin(); at != text.end();) {
    const char* start = at;
    const utf::code_point point = utf::utf_traits<char>::decode(at, text.end());
    switch (point) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      case '\'': result += "&#39;"; break;
      case '\n':
      case '\t': result += *start; break;
      default:
        const bool is_allowed = point >= 0x20 && point <= 0x10FFFF && point != 0xFFFE && point != 0xFFFF;
        result += is_allowed ? std::string_view(start, at) : "\uFFFD";
    }
  }
  return printable_lines(result);
}

}  // namespace ceptor::report
