// The data of a theory: its `data` and `relation` statements, with each file opened on first use and once.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "dataset/readers/read.hpp"
#include "logic/theory/theory.hpp"
#include "support/monitor.hpp"

namespace ceptor {

/// Other files for some names of data or relations, as `--data NAME=PATH` gives them.
using DataSwaps = std::map<std::string, std::filesystem::path, std::less<>>;

/// It is called from one thread at a time, and what it returns lives as long as it does.
class Catalog {
 public:
  /// Takes the statements as they were parsed, and keeps no reference to them. Opens nothing, but refuses a bad
  /// option, and a swap of a name that has no file.
  explicit Catalog(const std::vector<Statement>& statements, const DataSwaps& swaps = {}, Monitor monitor = {});
  Catalog(Catalog&&) = default;
  Catalog& operator=(Catalog&&) = default;

  const Subset& data(const DataRef& reference);
  const Relation& relation(const std::string& name);

  /// For Surroundings::members: the values of a `by` column, or the columns that a pattern matches, in natural order.
  std::vector<FamilyMember> members(const Statement& family);

  /// The name of the `data D = "path"` statement that this data is, or is a subset of.
  const std::string& root(const std::string& data) const;
  /// The file of data or a subset, after any swap.
  const std::filesystem::path& path(const std::string& data) const;
  /// Whether the file of data or a subset was swapped.
  bool is_swapped(const std::string& data) const;

  /// What the reports should say about the files opened so far.
  std::vector<std::string> notes() const { return {notes_.begin(), notes_.end()}; }

 private:
  struct File {
    std::filesystem::path path;
    DataOptions options;
    Place named_at;  ///< Without a source if the file was swapped in.
    std::shared_ptr<const Dataset> dataset;
  };

  struct Data {
    std::string root;
    File* file;                     ///< Shared by all names that read one file in one way.
    std::optional<DataRef> parent;  ///< Of a subset.
    bool is_swapped = false;
  };

  struct Links {
    std::filesystem::path path;
    std::vector<DataRef> domains;
    Place named_at;
    std::optional<Relation> relation;
  };

  void declare(const Statement& statement, const DataSwaps& swaps);
  void check_swaps(const DataSwaps& swaps) const;
  const Data& find(const DataRef& reference) const;
  std::shared_ptr<const Dataset> open(File& file);
  std::vector<FamilyMember> class_members(const DataRef& reference, const std::string& by);
  std::vector<FamilyMember> column_members(const Statement& family, const ColumnPredicates& columns);

  Monitor monitor_;
  std::map<std::string, File> files_;
  std::map<std::string, Data, std::less<>> data_;
  std::map<std::string, Links, std::less<>> relations_;
  std::map<std::string, Subset> subsets_;  ///< By the printed reference.
  std::set<std::string> undeclared_predicates_, notes_;
};

}  // namespace ceptor
