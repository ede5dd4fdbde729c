// Models store these hashes, so they must stay as they are. They guard against accidents, not against forgery.
#pragma once

#include <cstdint>
#include <string_view>

namespace ceptor {

/// XXH3. A seed that is itself a hash chains several values.
std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed = 0);

/// What models of format 1 have in its place.
std::uint64_t format1_hash(std::string_view bytes);

}  // namespace ceptor
