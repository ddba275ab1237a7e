#include <uikit/red_dot/dot_file.hpp>

#include <uikit/dot_file/detail/dot_plan.hpp>
#include <uikit/io/encoding.hpp>
#include <uikit/io/file.hpp>
#include <uikit/io/json.hpp>

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace uikit {
namespace {

constexpr detail::JsonLimits dot_file_limits{.max_bytes = 16U << 20U, .max_values = 200'000};

}  // namespace

/// A loaded file. It goes by names, so that it also wires a node that is added again.
struct DotFile::Wiring {
    using Collection = detail::DotPlan::Collection;
    struct Switch {
        int from_file;
        int from_code = no_switch;
    };

    Wiring(RedDots& graph, detail::JsonDocument file, detail::DotPlan checked)
        : dots(graph), document(std::move(file)), plan(std::move(checked)) {
        for (const Collection& collection : plan.collections) {
            collections.emplace(collection.name, &collection);
            for (const std::string_view child : collection.children)
                parents.emplace(child, &collection);
        }
        for (const auto& [module, bit] : plan.switch_bits) switches.emplace(module, Switch{bit});
    }

    /// The file's edges between the nodes that exist now, sorted.
    [[nodiscard]] std::vector<std::pair<Dot, Dot>> edges() const {
        std::vector<std::pair<Dot, Dot>> found;
        for (const Collection& collection : plan.collections) {
            const Dot parent = dots.find(collection.name);
            for (const std::string_view child : collection.children)
                found.emplace_back(parent, dots.find(child));
        }
        std::sort(found.begin(), found.end());
        return found;
    }

    /// Adds the file's collections. Those of the `old` ones that it still has keep their ids.
    void replace_collections(const std::vector<Dot>& old) {
        for (const Collection& collection : plan.collections) {
            const Dot found = dots.find(collection.name);
            if (!found) {
                made.push_back(dots.add_collection(collection.name));
            } else if (std::binary_search(old.begin(), old.end(), found)) {
                made.push_back(found);
            }
        }
        std::sort(made.begin(), made.end());
        for (const Dot dot : old) {
            if (!std::binary_search(made.begin(), made.end(), dot)) dots.remove(dot);
        }
    }

    void link(Dot parent, Dot child) const {
        // A refusal means that code has since made this edge, or the opposite one.
        if (child && dots.info(parent).is_collection) static_cast<void>(dots.link(parent, child));
    }
    void link_children(const Collection& collection) const {
        const Dot parent = dots.find(collection.name);
        for (const std::string_view child : collection.children) link(parent, dots.find(child));
    }

    /// Moves the module to a switch, if it exists, and returns the switch that it had.
    int move_to_switch(std::string_view name, int bit) const {
        const Dot module = dots.find(name);
        const DotInfo before = dots.info(module);
        if (module && !before.is_collection) dots.set_switch_bit(module, bit);
        return before.switch_bit;
    }

    void wire_again(Dot node) {
        const std::string_view name = dots.info(node).name;
        if (const auto own = collections.find(name); own != collections.end())
            link_children(*own->second);
        for (auto [parent, end] = parents.equal_range(name); parent != end; ++parent) {
            link(dots.find(parent->second->name), node);
        }
        if (const auto bit = switches.find(name); bit != switches.end()) {
            bit->second.from_code = move_to_switch(name, bit->second.from_file);
        }
    }

    RedDots& dots;
    detail::JsonDocument document;  // holds the names
    detail::DotPlan plan;
    std::unordered_map<std::string_view, const Collection*> collections;
    std::unordered_multimap<std::string_view, const Collection*> parents;  // by the child's name
    std::unordered_map<std::string_view, Switch> switches;
    std::vector<Dot> made;  // the collections that the file added, sorted
    Subscription additions;
};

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
    const auto old_collections = wiring_ ? wiring_->made : std::vector<Dot>();
    const auto old_edges = wiring_ ? wiring_->edges() : std::vector<std::pair<Dot, Dot>>();
    auto plan = detail::plan_dots(document->root(), *dots_, {old_collections, old_edges});
    if (!plan) return plan.error();

    for (const auto& [parent, child] : old_edges) dots_->unlink(parent, child);
    if (wiring_) {
        for (const auto& [module, bit] : wiring_->switches)
            wiring_->move_to_switch(module, bit.from_code);
    }
    wiring_ = std::make_unique<Wiring>(*dots_, *document, std::move(*plan));
    Wiring& wiring = *wiring_;
    wiring.replace_collections(old_collections);
    for (const auto& collection : wiring.plan.collections) wiring.link_children(collection);
    for (auto& [module, bit] : wiring.switches)
        bit.from_code = wiring.move_to_switch(module, bit.from_file);
    wiring.additions = dots_->added_.subscribe([&wiring](Dot node) { wiring.wire_again(node); });
    return {};
}

}  // namespace uikit
