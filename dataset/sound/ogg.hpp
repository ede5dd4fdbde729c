// The pages of an Ogg file. libsndfile would read its first stream alone, and step over pages that are lost.
#pragma once

#include <string_view>
#include <vector>

namespace ceptor {

/// The streams that follow each other in the file. Throws SoundFault unless each has all its pages.
std::vector<std::string_view> ogg_links(std::string_view bytes);

}  // namespace ceptor
