// Time and memory of `ceptor reason` on the OWL files given as arguments and on generated trees of classes, beside
// Konclude where that is installed.
#include <fmt/format.h>

#include "support/random.hpp"
#include "tests/harness/scratch.hpp"

namespace {

using namespace ceptor;

constexpr int tree_size = 10'000, branching = 5;
constexpr int not_installed = 127;

const char* const prefixes =
    "@prefix : <http://example.org/tree#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
    "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n";

std::string plain_tree() {
  std::string text = prefixes;
  text += ":C0 a owl:Class .\n";
  for (int i = 1; i < tree_size; ++i)
    text += fmt::format(":C{} a owl:Class ; rdfs:subClassOf :C{} .\n", i, (i - 1) / branching);
  return text;
}

/// Siblings are disjoint, each class is part of an earlier one, and a tenth more are defined by such parts.
std::string tree_with_parts() {
  std::string text = plain_tree() + ":partOf a owl:ObjectProperty , owl:TransitiveProperty .\n";
  Random random(1, "parts");
  const auto part_of_one = [&](int below) {
    return fmt::format("[ a owl:Restriction ; owl:onProperty :partOf ; owl:someValuesFrom :C{} ]", random.index(below));
  };
  for (int i = 1; i < tree_size; ++i) {
    text += fmt::format(":C{} rdfs:subClassOf {} .\n", i, part_of_one(i));
    for (int j = i - (i - 1) % branching; j < i; ++j) text += fmt::format(":C{} owl:disjointWith :C{} .\n", j, i);
    if (i % 10 == 0)
      text += fmt::format(":D{} a owl:Class ; owl:equivalentClass [ a owl:Class ; owl:intersectionOf (:C{} {}) ] .\n",
                          i, random.index(i / 10), part_of_one(i));
  }
  return text;
}

std::string figures(const testing::Finished& run, bool has_answered) {
  if (run.status == not_installed) return "not installed";
  return fmt::format("{:6.2f} s {:5.0f} MB{}", run.seconds, run.megabytes, has_answered ? "" : ", no full answer");
}

}  // namespace

int main(int argc, char** argv) try {
  const testing::Scratch scratch;
  std::vector<std::filesystem::path> files;
  for (int i = 1; i < argc; ++i) files.push_back(std::filesystem::absolute(argv[i]));
  files.push_back(scratch.write("tree-10000.ttl", plain_tree()));
  files.push_back(scratch.write("tree-10000-with-parts.ttl", tree_with_parts()));

  fmt::print("{:<28} {:<20} {}\n", "ontology", "ceptor reason", "Konclude");
  for (const std::filesystem::path& file : files) {
    const testing::Finished ours = scratch.ceptor({"reason", file, "--format", "json", "-o", "ours.json"});
    const bool is_complete =
        ours.status < 2 && read_file(scratch.path("ours.json")).find("\"complete\": true") != std::string::npos;
    const testing::Finished theirs =
        scratch.run({"timeout", "300", "Konclude", "classification", "-w", "2", "-i", file, "-o", "theirs.owx"});
    const bool has_answered =
        theirs.status == 0 && theirs.out.find("Finished class classification") != std::string::npos;
    fmt::print("{:<28} {:<20} {}\n", file.filename().string(), figures(ours, is_complete),
               figures(theirs, has_answered));
  }
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
