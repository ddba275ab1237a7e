#include <uikit/red_dot/dot_file.hpp>

#include <uikit/dot_file/detail/dot_plan.hpp>
#include <uikit/io/encoding.hpp>
#include <uikit/io/file.hpp>
#include <uikit/io/json.hpp>

#include <algorithm>
#include <string>

namespace uikit {
namespace {

constexpr detail::JsonLimits dot_file_limits{.max_bytes = 16U << 20U, .max_values = 200'000};

}  // namespace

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
    const auto plan = detail::plan_dots(document->root(), *dots_, {collections_, edges_});
    if (!plan) return plan.error();
    apply(*plan);
    return {};
}

void DotFile::apply(const detail::DotPlan& plan) {
    RedDots& dots = *dots_;
    for (const auto& [parent, child] : std::exchange(edges_, {})) dots.unlink(parent, child);

    std::vector<Dot> made;
    for (const auto& collection : plan.collections) {
        const Dot found = dots.find(collection.name);
        if (!found) {
            made.push_back(dots.add_collection(collection.name));
        } else if (std::binary_search(collections_.begin(), collections_.end(), found)) {
            made.push_back(found);
        }
    }
    std::sort(made.begin(), made.end());
    for (const Dot old : collections_) {
        if (!std::binary_search(made.begin(), made.end(), old)) dots.remove(old);
    }
    collections_ = std::move(made);

    for (const auto& collection : plan.collections) {
        const Dot parent = dots.find(collection.name);
        for (const std::string_view name : collection.children) {
            const Dot child = dots.find(name);
            if (dots.link(parent, child)) edges_.emplace_back(parent, child);
        }
    }
    std::sort(edges_.begin(), edges_.end());

    for (const auto& [module, bit] : std::exchange(own_bits_, {})) {
        if (dots.contains(module)) dots.set_switch_bit(module, bit);
    }
    for (const auto& [module, bit] : plan.switch_bits) {
        own_bits_.emplace_back(module, dots.info(module).switch_bit);
        dots.set_switch_bit(module, bit);
    }
}

}  // namespace uikit
