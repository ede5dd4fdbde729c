// All use of libxml2: what Raptor would pass over or refuse in RDF/XML, and the elements of a catalog. It is given the
// bytes of one file, and opens neither files nor the network.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ceptor::owl {

struct XmlElement {
  std::string name;                               ///< Without its prefix.
  std::map<std::string, std::string> attributes;  ///< Likewise, so that xml:base is "base".
  std::vector<XmlElement> children;
};

/// The root element. Throws InputError.
XmlElement parse_xml(const std::filesystem::path& path, std::string_view text);

/// Throws InputError if the document uses an entity whose text is elsewhere. Other faults are left to its parser.
void refuse_external_entities(const std::filesystem::path& path, std::string_view text);

/// RDF/XML wants the value of rdf:ID and rdf:nodeID to be an XML name, but editors write and read others, such as
/// "1.0". Each is respelt with the same meaning, on the same line. `prefix` is that of RDF's names, such as "rdf:".
std::string with_legal_ids(std::string_view text, std::string_view prefix);

}  // namespace ceptor::owl
