#include "dataset/sound/mp3.hpp"

#include <fmt/format.h>
#include <mpg123.h>

#include <memory>

namespace ceptor {
namespace {

/// Whether bytes that are no frame are a tag or padding, as between files that were joined.
bool is_tag_or_padding(std::string_view bytes) {
  const std::size_t start = bytes.find_first_not_of('\0');
  if (start == std::string_view::npos) return bytes.size() < 8;  // More may be frames that were wiped.
  bytes.remove_prefix(start);
  return bytes.starts_with("ID3") || bytes.starts_with("TAG") || bytes.starts_with("APETAGEX") ||
         bytes.starts_with("LYRICSBEGIN");
}

}  // namespace

void decode_mp3(std::string_view bytes, int rate, int channels, const SampleSink& sink) {
  const std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> owner(mpg123_new(nullptr, nullptr), mpg123_delete);
  mpg123_handle* decoder = owner.get();
  mpg123_param(decoder, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT, 0);
  mpg123_param(decoder, MPG123_RESYNC_LIMIT, -1, 0);
  // A decoder that is fed does not know the file's size, so a length that it gives is one that a header states.
  mpg123_open_feed(decoder);
  mpg123_feed(decoder, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());

  std::size_t end = 0;
  off_t frame = 0, stated_frames = 0;
  for (int status = 0; (status = mpg123_framebyframe_next(decoder)) != MPG123_NEED_MORE && status != MPG123_DONE;) {
    mpg123_frameinfo info{};
    if ((status != MPG123_OK && status != MPG123_NEW_FORMAT) || mpg123_info(decoder, &info) != MPG123_OK) {
      throw SoundFault(fmt::format("is damaged: {}", mpg123_strerror(decoder)));
    }
    if (info.rate != rate || (info.mode == MPG123_M_MONO ? 1 : 2) != channels) {
      throw SoundFault("changes its rate or its channels part of the way through; cut it up there");
    }
    const auto start = static_cast<std::size_t>(mpg123_framepos(decoder));
    if (end == 0) stated_frames = mpg123_framelength(decoder);
    if (end > 0 && start > end && !is_tag_or_padding(bytes.substr(end, start - end))) {
      throw SoundFault(fmt::format("is damaged: there is no frame at byte {}", end));
    }
    end = start + info.framesize;
    unsigned char* audio = nullptr;
    std::size_t size = 0;
    if (mpg123_framebyframe_decode(decoder, &frame, &audio, &size) != MPG123_OK) {
      throw SoundFault(fmt::format("is damaged: {}", mpg123_strerror(decoder)));
    }
    sink({reinterpret_cast<const float*>(audio), size / sizeof(float)});
  }
  // Some encoders count the frame that holds the header.
  if (frame + 2 < stated_frames) {
    throw SoundFault(fmt::format("is cut short: it has {} of its {} frames", frame + 1, stated_frames));
  }
  if (end < bytes.size() && bytes[end] == '\xFF') throw SoundFault("is cut short: it ends within a frame");
}

}  // namespace ceptor
