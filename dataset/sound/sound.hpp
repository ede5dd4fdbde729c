// Recordings as frames of MFCCs. Only the rows that are used are read and analysed.
#pragma once

#include "ceptor/table.hpp"
#include "dataset/dataset.hpp"
#include "dataset/sound/decoding.hpp"
#include "dataset/sound/mfcc.hpp"
#include "support/monitor.hpp"

namespace ceptor {

inline constexpr int highest_sample_rate = 1'000'000;

/// Of the sound files that a column names. The column must outlive them.
std::unique_ptr<FrameSource> sound_frames(const Column& files, std::shared_ptr<const Origin> origin, double band,
                                          Monitor monitor);

/// Of samples in memory.
std::unique_ptr<FrameSource> sound_frames(std::shared_ptr<const std::vector<Recording>> recordings,
                                          std::shared_ptr<const Origin> origin, double band, Monitor monitor);

}  // namespace ceptor
