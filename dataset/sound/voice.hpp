// Which frames of a recording are voice, by their energy. The rest is silence or background noise, and says nothing of
// who is speaking.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ceptor {

/// The positions of the frames with voice, given each frame's energy. The loudest is always among them.
std::vector<std::size_t> voiced_frames(std::span<const double> energies);

}  // namespace ceptor
