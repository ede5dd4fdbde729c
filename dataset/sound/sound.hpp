// Recordings as frames of MFCCs. Only the files of the rows that are used are read and analysed.
#pragma once

#include "ceptor/table.hpp"
#include "dataset/dataset.hpp"
#include "dataset/sound/decoding.hpp"
#include "dataset/sound/mfcc.hpp"
#include "support/monitor.hpp"

namespace ceptor {

inline constexpr int highest_sample_rate = 1'000'000;

/// Where the sound of each row is. The columns must outlive what is made of this.
struct SoundFiles {
  const Column* names = nullptr;
  std::shared_ptr<const std::vector<std::filesystem::path>> paths;
  /// In seconds. Without one, the recording's own. So is an end of -1, as in Kaldi.
  const Column *starts = nullptr, *ends = nullptr;
};

/// Each file is decoded once, when the first of its rows is used.
std::unique_ptr<FrameSource> sound_frames(SoundFiles files, std::shared_ptr<const Origin> origin, double band,
                                          Monitor monitor);

/// Of samples in memory.
std::unique_ptr<FrameSource> sound_frames(std::shared_ptr<const std::vector<Recording>> recordings,
                                          std::shared_ptr<const Origin> origin, double band, Monitor monitor);

}  // namespace ceptor
