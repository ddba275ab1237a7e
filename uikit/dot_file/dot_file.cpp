#include <uikit/red_dot/dot_file.hpp>

#include <uikit/dot_file/detail/dot_plan.hpp>
#include <uikit/dot_file/detail/dot_wiring.hpp>
#include <uikit/io/encoding.hpp>
#include <uikit/io/file.hpp>
#include <uikit/io/json.hpp>

#include <string>
#include <utility>
#include <vector>

namespace uikit {
namespace {

constexpr detail::JsonLimits dot_file_limits{.max_bytes = 16U << 20U, .max_values = 200'000};

}  // namespace

DotFile::DotFile(RedDots& dots) noexcept : dots_(&dots) {}
DotFile::DotFile(DotFile&&) noexcept = default;
DotFile& DotFile::operator=(DotFile&&) noexcept = default;
DotFile::~DotFile() = default;

Result<> DotFile::load(std::string_view path) {
    const Result<std::string> bytes = detail::read_file(path, dot_file_limits.max_bytes);
    if (!bytes) return bytes.error();
    return parse(*bytes, path);
}

Result<> DotFile::parse(std::string_view bytes, std::string_view name) {
    const Result<std::string> text = detail::decode_text(std::string(bytes), name);
    if (!text) return text.error();
    const auto document = detail::JsonDocument::parse(*text, name, dot_file_limits);
    if (!document) return document.error();
    const auto old_collections = wiring_ ? wiring_->made() : std::vector<Dot>();
    const auto old_edges = wiring_ ? wiring_->edges() : std::vector<std::pair<Dot, Dot>>();
    auto plan = detail::plan_dots(document->root(), *dots_, {old_collections, old_edges});
    if (!plan) return plan.error();

    auto from_code = wiring_ ? wiring_->undo() : detail::DotWiring::CodeSettings();
    wiring_.reset();
    wiring_ = std::make_unique<detail::DotWiring>(*dots_, *document, std::move(*plan));
    wiring_->apply(old_collections, std::move(from_code));
    return {};
}

}  // namespace uikit
