#include "logic/owl/xml.hpp"

#include <fmt/format.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <memory>
#include <mutex>
#include <optional>

#include "support/error.hpp"
#include "support/text.hpp"

namespace ceptor::owl {
namespace {

using XmlDocument = std::unique_ptr<xmlDoc, void (*)(xmlDoc*)>;

std::string xml_text(const xmlChar* text) { return text == nullptr ? "" : reinterpret_cast<const char*>(text); }

/// Entities are not replaced and no DTD is loaded, so libxml2 has no cause to open anything.
class XmlParser {
 public:
  explicit XmlParser(const std::filesystem::path& path) : path_(path) {
    static std::once_flag started;
    std::call_once(started, xmlInitParser);
    context_.reset(xmlNewParserCtxt());
    context_->_private = this;
    xmlSAXHandler& handler = *context_->sax;
    handler.serror = [](void* context, auto* error) { of(context).note_error(*error); };
    handler.getEntity = [](void* context, const xmlChar* name) {
      return of(context).admit(name, xmlSAX2GetEntity(context, name));
    };
    handler.getParameterEntity = [](void* context, const xmlChar* name) {
      return of(context).admit(name, xmlSAX2GetParameterEntity(context, name));
    };
  }

  /// Stops at the root element, unless the prolog points to other files.
  void skip_plain_content() {
    context_->sax->startElementNs = [](void* context, const xmlChar* name, auto... rest) {
      if (of(context).points_elsewhere()) return xmlSAX2StartElementNs(context, name, rest...);
      xmlStopParser(static_cast<xmlParserCtxt*>(context));
    };
  }

  /// Null if the text is no XML.
  XmlDocument parse(std::string_view text) {
    XmlDocument document(xmlCtxtReadMemory(context_.get(), text.data(), static_cast<int>(text.size()), nullptr, nullptr,
                                           XML_PARSE_NONET),
                         xmlFreeDoc);
    if (refusal_) throw InputError(path_, refusal_->line, refusal_->message);
    return document;
  }

  [[noreturn]] void throw_error() const {
    const Fault fault = error_.value_or(Fault{1, "it is empty"});
    throw InputError(path_, fault.line, "not valid XML: " + fault.message);
  }

 private:
  struct Fault {
    int line;
    std::string message;
  };

  static XmlParser& of(void* context) {
    return *static_cast<XmlParser*>(static_cast<xmlParserCtxt*>(context)->_private);
  }

  static bool is_external(const xmlEntity& entity) { return entity.SystemID != nullptr; }

  bool has_external_dtd() const { return context_->extSubURI != nullptr; }

  bool points_elsewhere() const {
    const xmlDtd* dtd = context_->myDoc == nullptr ? nullptr : context_->myDoc->intSubset;
    for (const xmlNode* part = dtd == nullptr ? nullptr : dtd->children; part != nullptr; part = part->next) {
      if (part->type == XML_ENTITY_DECL && is_external(*reinterpret_cast<const xmlEntity*>(part))) return true;
    }
    return has_external_dtd();
  }

  xmlEntity* admit(const xmlChar* name, xmlEntity* entity) {
    if (entity == nullptr ? !has_external_dtd() || context_->inSubset != 0 : !is_external(*entity)) return entity;
    if (!refusal_) {
      refusal_ = {context_->inputTab[0]->line,
                  fmt::format("the text of the entity {} is in {}, and external entities are never read; put that "
                              "text into this file",
                              quote(xml_text(name)),
                              quote(xml_text(entity == nullptr ? context_->extSubURI : entity->SystemID)))};
    }
    return entity;
  }

  void note_error(const xmlError& error) {
    if (error.level != XML_ERR_FATAL || error_ || error.message == nullptr) return;
    error_ = {std::max(error.line, 1), shorten(trim(error.message), 200)};
  }

  std::filesystem::path path_;
  std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> context_{nullptr, xmlFreeParserCtxt};
  std::optional<Fault> error_, refusal_;
};

/// libxml2 has refused elements that are nested over 256 deep.
XmlElement element_of(const xmlNode& node) {
  XmlElement element{xml_text(node.name)};
  for (const xmlAttr* attribute = node.properties; attribute != nullptr; attribute = attribute->next) {
    const std::unique_ptr<xmlChar, xmlFreeFunc> value(xmlNodeListGetString(node.doc, attribute->children, 1), xmlFree);
    element.attributes[xml_text(attribute->name)] = xml_text(value.get());
  }
  for (const xmlNode* child = node.children; child != nullptr; child = child->next) {
    if (child->type == XML_ELEMENT_NODE) element.children.push_back(element_of(*child));
  }
  return element;
}

/// The quoted value that follows an attribute's name, without its quotes.
std::optional<std::string_view> attribute_value(std::string_view rest) {
  for (const std::string_view signs : {"=", "\"'"}) {
    const std::size_t at = rest.find_first_not_of(" \t\r\n");
    if (at == std::string_view::npos || signs.find(rest[at]) == std::string_view::npos) return std::nullopt;
    rest.remove_prefix(signs == "=" ? at + 1 : at);
  }
  const std::size_t end = rest.find_first_of(rest.front() == '"' ? "\"<" : "'<", 1);
  if (end == std::string_view::npos || rest[end] == '<') return std::nullopt;
  return rest.substr(1, end - 1);
}

bool is_xml_name(const std::string& text) {
  return xmlValidateNCName(reinterpret_cast<const xmlChar*>(text.c_str()), 0) == 0;
}

}  // namespace

XmlElement parse_xml(const std::filesystem::path& path, std::string_view text) {
  XmlParser parser(path);
  const XmlDocument document = parser.parse(text);
  if (!document) parser.throw_error();
  return element_of(*xmlDocGetRootElement(document.get()));
}

void refuse_external_entities(const std::filesystem::path& path, std::string_view text) {
  XmlParser parser(path);
  parser.skip_plain_content();
  parser.parse(text);
}

std::string with_legal_ids(std::string_view text, std::string_view prefix) {
  std::string legal;
  legal.reserve(text.size());
  for (std::size_t at = 0; (at = text.find(prefix)) != std::string_view::npos;) {
    legal += text.substr(0, at + prefix.size());
    text.remove_prefix(at + prefix.size());
    const std::string_view name = text.starts_with("ID") ? "ID" : "nodeID";
    const auto value = text.starts_with(name) ? attribute_value(text.substr(name.size())) : std::nullopt;
    if (!value || is_xml_name(std::string(*value))) continue;
    const std::string_view opening = text.substr(name.size(), value->data() - text.data() - name.size());
    if (name == "ID") {
      legal += fmt::format("about{}#{}", opening, *value);
    } else {
      legal += fmt::format("nodeID{}respelt-", opening);
      for (const char byte : *value) legal += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    }
    text.remove_prefix(name.size() + opening.size() + value->size());
  }
  return legal += text;
}

}  // namespace ceptor::owl
