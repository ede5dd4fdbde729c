#include "engine/part_file.hpp"

#include <fmt/format.h>

#include "support/archive.hpp"
#include "support/hash.hpp"

namespace ceptor {

template <class Archive>
void store_fields(Archive& archive, ForcedEmpty& forced) {
  archive(forced.name, forced.because);
}

template <class Archive>
void store_fields(Archive& archive, Recognition& recognition) {
  archive(recognition.space, recognition.classes, recognition.confusion, recognition.chance,
          recognition.is_above_chance, recognition.leaves_groups_out);
}

template <class Archive>
void store_fields(Archive& archive, Link& link) {
  archive(link.kind, link.from, link.to, link.assertion);
}

template <class Archive>
void store_fields(Archive& archive, InclusionTable::Pair& pair) {
  archive(pair.degree, pair.is_included, pair.is_disjoint);
}

template <class Archive>
void store_fields(Archive& archive, InclusionTable& table) {
  archive(table.space, table.names, table.pairs);
}

namespace engine {

template <class Archive>
void store_fields(Archive& archive, CheckPart& part) {
  archive(part.shard.index, part.shard.count, part.shard.split, part.inputs, part.theory, part.data, part.divided);
  CheckResult& rest = part.rest;
  archive(rest.findings, rest.conflict, rest.forced_empty, rest.recognition, rest.notes, rest.links, rest.inclusions);
}

namespace {

/// A part lives for one job, so only the version that wrote it reads it.
constexpr std::string_view part_opening = "ceptor part ", part_version = CEPTOR_VERSION " ";

std::string checksum_line(std::string_view body) { return fmt::format("{:016x}\n", hash_of(body)); }

}  // namespace

std::string part_bytes(const CheckPart& part) {
  ArchiveWriter writer;
  writer(part);
  const std::string body = writer.take();
  return fmt::format("{}{}{}{}", part_opening, part_version, checksum_line(body), body);
}

CheckPart parse_part(const Part& part) {
  std::string_view rest = part.bytes;
  const auto take = [&](std::string_view expected, std::string_view complaint) {
    if (!rest.starts_with(expected)) throw InputError(part.name, complaint);
    rest.remove_prefix(expected.size());
  };
  take(part_opening, "this is no part of a check; `ceptor check --shard I/N -o PART` writes one");
  take(part_version, "this part is from another version of ceptor");
  take(checksum_line(rest.substr(rest.find('\n') + 1)), "this part is damaged or cut short; run its shard again");
  CheckPart parsed;
  ArchiveReader(rest, part.name)(parsed);
  return parsed;
}

}  // namespace engine
}  // namespace ceptor
