#pragma once

#include <uikit/dot_file/detail/dot_plan.hpp>
#include <uikit/io/json.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit::detail {

/// A loaded file at work on a graph. It goes by names, so it also wires the nodes that come later.
class DotWiring {
public:
    DotWiring(RedDots& dots, JsonDocument document, DotPlan plan);
    DotWiring(const DotWiring&) = delete;
    DotWiring& operator=(const DotWiring&) = delete;

    /// The settings that code gave to the nodes that a file has changed.
    using CodeSettings = std::map<Dot, DotSettings>;

    /// `old_collections` were made by the last load. Those that this one lacks are removed.
    /// `from_code` is what the last load's `undo` gave.
    void apply(const std::vector<Dot>& old_collections, CodeSettings from_code);
    /// Takes back the file's edges. Its collections and settings stay for the next `apply` to
    /// replace in one step, so that what both files say is never disturbed.
    [[nodiscard]] CodeSettings undo();

    /// The collections that the file added, sorted.
    [[nodiscard]] std::vector<Dot> made() const;
    /// The file's edges between the nodes that exist now, sorted.
    [[nodiscard]] std::vector<std::pair<Dot, Dot>> edges() const;

private:
    using Entry = DotPlan::Entry;

    /// A name that the file spells out, or that matches one of its patterns.
    struct Spot {
        struct Edge {
            std::uint32_t rank = 0;
            int uses = 0;  // how many of the file's lines ask for it
        };
        std::string_view name;
        Dot node{};
        const Entry* entry = nullptr;
        bool made = false;
        std::size_t members = 0;  // the matching children that keep a pattern's collection there
        std::map<Spot*, Edge> children{};
        std::set<Spot*> parents{};
        std::optional<DotSettings> from_code{};
        int switch_bit = no_switch;  // as the file left it
    };
    /// An edge that a pattern asks for, because a node of some name exists.
    struct Implied {
        std::string parent;
        std::string child;
        std::uint32_t rank;
        bool makes_parent;
    };
    struct ChildPattern {
        const Entry* parent;
        std::string_view name;
        std::uint32_t rank;
    };

    Spot& spot_for(std::string_view name);
    void drop_if_unused(Spot& spot);
    static void add_edge(Spot& parent, Spot& child, std::uint32_t rank);
    [[nodiscard]] std::vector<Implied> implied_by(Dot node);
    void note_match(std::string_view pattern);

    void make_collection(Spot& spot);
    void wire_pending();
    void wire(Dot node);
    void unwire(Dot node);
    void configure(Dot node);
    void apply_settings(const Entry& entry, std::span<const std::string_view> stars,
                        DotSettings& settings) const;
    void link(const Spot& parent, const Spot& child, std::uint32_t rank) const;
    void link_children(const Spot& parent) const;

    RedDots& dots_;
    JsonDocument document_;  // holds the plan's names
    DotPlan plan_;
    std::vector<const Entry*> pattern_entries_;
    std::vector<ChildPattern> child_patterns_;
    std::set<std::string_view> unmatched_;  // patterns and late modules, which the audit lists
    std::map<std::string, Spot, std::less<>> spots_;
    std::set<Dot> inherited_;  // the last load's collections that this one has not claimed yet
    CodeSettings to_restore_;  // for the nodes that still have the last load's settings
    std::vector<Dot> pending_;
    bool wiring_ = false;
    bool linking_ = false;  // a load links last, in the file's order
    Subscriptions subscriptions_;
};

}  // namespace uikit::detail
