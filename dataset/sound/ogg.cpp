#include "dataset/sound/ogg.hpp"

#include <fmt/format.h>
#include <ogg/ogg.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "dataset/sound/decoding.hpp"

namespace ceptor {

std::vector<std::string_view> ogg_links(std::string_view bytes) {
  ogg_sync_state state;
  ogg_sync_init(&state);
  const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> pages(&state, ogg_sync_clear);
  char* buffer = ogg_sync_buffer(&state, std::ssize(bytes));
  if (buffer == nullptr) throw SoundFault("is too large");
  std::ranges::copy(bytes, buffer);
  ogg_sync_wrote(&state, std::ssize(bytes));

  struct Link {
    std::size_t start;
    int serial;
    long next_page;
  };
  std::vector<std::string_view> links;
  std::optional<Link> open;
  std::size_t at = 0, end = 0;
  ogg_page page;
  // A negative size is of bytes that are no page, or fail its checksum. The page's number will then be missed.
  for (long size = 0; (size = ogg_sync_pageseek(&state, &page)) != 0; at += std::abs(size)) {
    if (size < 0) continue;
    if (ogg_page_bos(&page) != 0) {
      if (open) throw SoundFault("starts a stream before another has ended; save its sound as one stream");
      open = {at, ogg_page_serialno(&page), ogg_page_pageno(&page)};
    }
    if (!open || ogg_page_serialno(&page) != open->serial || ogg_page_pageno(&page) != open->next_page++) {
      throw SoundFault(fmt::format("is damaged: a page is missing before byte {}", at));
    }
    end = at + size;
    if (ogg_page_eos(&page) == 0) continue;
    links.push_back(bytes.substr(open->start, end - open->start));
    open.reset();
  }
  if (open || bytes.substr(end).starts_with("OggS")) throw SoundFault("is cut short: its last page is missing");
  return links;
}

}  // namespace ceptor
