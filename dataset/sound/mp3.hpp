// MPEG audio through libmpg123. libsndfile would stop at a length that it guesses from the first frame.
#pragma once

#include <string_view>

#include "dataset/sound/decoding.hpp"

namespace ceptor {

/// Gives `sink` every frame. Throws SoundFault if one is missing, or has another rate or number of channels.
void decode_mp3(std::string_view bytes, int rate, int channels, const SampleSink& sink);

}  // namespace ceptor
