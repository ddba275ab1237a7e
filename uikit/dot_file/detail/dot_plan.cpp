#include <uikit/dot_file/detail/dot_plan.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/json_reader.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <string>
#include <unordered_map>

namespace uikit::detail {
namespace {

constexpr std::size_t max_planned_collections = 10'000;
constexpr std::size_t max_planned_depth = 64;
constexpr std::size_t max_planned_patterns = 256;  // each new node is compared with them all
constexpr std::size_t max_pattern_bytes = 256;
constexpr std::size_t max_pattern_entry_names = 256;  // each node that matches gets them all
constexpr std::size_t max_suggestions = 20;           // each compares a name with every other

/// Builds the graph as it would be after the load, by name, and looks for what is wrong with it.
class DotPlanner {
public:
    DotPlanner(const RedDots& dots, OldWiring old) : dots_(dots), old_(old) {}

    Result<DotPlan> run(Json root) {
        if (!read_.object(root, {"version", "collections", "modules"})) return read_.error();
        const Json version = root.find("version");
        plan_.version = read_.integer(version, 1).value_or(1);
        if (plan_.version > 2) {
            return Error(ErrorCode::newer_version, version.place(),
                         concat("this file is version ", version.text(),
                                ", but this program reads only versions 1 and 2"));
        }
        copy_nodes_from_code();
        note_patterns(root.find("collections"), true);
        note_patterns(root.find("modules"), false);
        note_late_modules(root.find("modules"));
        if (const Json list = read_.require(root, "collections"); read_.object(list)) {
            read_collections(list);
        }
        if (const Json list = root.find("modules"); read_.object(list)) {
            for (const Json module : list) read_module(module);
        }
        for (const DotPlan::Entry& entry : plan_.entries)
            check_depth_and_cycles(nodes_[entry.name]);
        return read_.or_value(std::move(plan_));
    }

private:
    struct Node;
    /// To a child, or to a node that a condition names. Neither may lead back.
    struct Edge {
        Node* child;
        Json written;  // absent for an edge that code made
    };
    struct Node {
        std::string_view name{};
        bool is_collection = true;
        std::vector<Edge> edges{};
        enum class Visit { not_yet, under_way, done } visit = Visit::not_yet;
        std::size_t height = 0;  // in collections, itself included

        [[nodiscard]] bool is_leaf() const noexcept { return !is_collection && edges.empty(); }
    };

    Node& node_for(Dot dot) {
        const DotInfo info = dots_.info(dot);
        return nodes_.try_emplace(info.name, Node{info.name, info.is_collection}).first->second;
    }

    void copy_nodes_from_code() {
        for (const Dot dot : dots_.nodes()) {
            if (!std::binary_search(old_.collections.begin(), old_.collections.end(), dot)) {
                node_for(dot);
            }
        }
    }

    // After the file's collections are known, since one of those may have children from code.
    void copy_edges_from_code() {
        for (auto& [name, node] : nodes_) {
            const Dot parent = dots_.find(name);
            for (const Dot child : dots_.children(parent)) {
                const auto found = nodes_.find(dots_.info(child).name);
                if (found != nodes_.end() &&
                    !std::binary_search(old_.edges.begin(), old_.edges.end(),
                                        std::pair(parent, child))) {
                    node.edges.push_back({&found->second, {}});
                }
            }
        }
    }

    void note_patterns(Json list, bool are_collections) {
        if (!list.is_object()) return;
        for (const Json entry : list) {
            if (plan_.stars(entry.key()) > 0 && allow_pattern(entry.key(), entry.key_place())) {
                key_patterns_.push_back({entry.key(), are_collections});
            }
        }
    }

    void note_late_modules(Json list) {
        if (!list.is_object()) return;
        for (const Json entry : list) {
            if (entry.is_object() && read_.boolean(entry.find("late")).value_or(false)) {
                nodes_.try_emplace(entry.key(), Node{entry.key(), false});
            }
        }
    }

    /// The node of a name, or a stand-in for one that fits a pattern and so may come later.
    Node* find_node(std::string_view name) {
        if (const auto found = nodes_.find(name); found != nodes_.end()) return &found->second;
        const auto fitting =
            std::find_if(key_patterns_.begin(), key_patterns_.end(),
                         [&](const Node& key) { return match_stars(key.name, name).has_value(); });
        if (fitting == key_patterns_.end() && plan_.stars(name) == 0) return nullptr;
        const bool is_collection = fitting != key_patterns_.end() && fitting->is_collection;
        return &nodes_.emplace(name, Node{name, is_collection}).first->second;
    }

    void read_collections(Json list) {
        if (list.size() > max_planned_collections) {
            read_.add(list.place(),
                      concat("found ", list.size(), " collections; the limit is ",
                             max_planned_collections),
                      ErrorCode::too_large);
            return;
        }
        for (const Json entry : list) nodes_.try_emplace(entry.key(), Node{entry.key()});
        copy_edges_from_code();
        for (const Json entry : list) {
            Node& node = nodes_[entry.key()];
            if (entry.key().empty()) {
                read_.add(entry.key_place(), "a collection needs a name");
            } else if (!node.is_collection) {
                read_.add(entry.key_place(),
                          in_quotes(entry.key()) + " is a module; give the collection another name",
                          ErrorCode::name_taken);
            } else {
                read_collection(node, entry);
            }
        }
    }

    void read_collection(Node& node, Json entry) {
        DotPlan::Entry& planned = plan_.entries.emplace_back(DotPlan::Entry{node.name, true});
        const bool has_settings = entry.is_object();
        if (const Json list = has_settings ? entry.find("children") : entry; read_.array(list)) {
            read_children(node, planned, list);
        }
        if (has_settings &&
            read_.object(entry, {"children", "combine", "switch", "when", "order", "tag"})) {
            if (const auto choice = read_.choice(entry.find("combine"), {"sum", "any"})) {
                planned.combine = std::array{Combine::sum, Combine::any}[*choice];
            }
            read_settings(node, planned, entry);
        }
    }

    void read_children(Node& node, DotPlan::Entry& planned, Json list) {
        const std::size_t own_stars = plan_.stars(node.name);
        if (!allow_list(own_stars, list)) return;
        std::unordered_map<const Node*, Json> listed;
        for (const Edge& edge : node.edges) listed.emplace(edge.child, edge.written);
        for (const Json entry : list) {
            Node* child = read_name(entry);
            if (child == nullptr) continue;
            const std::size_t stars = plan_.stars(child->name);
            if (const auto [first, fresh] = listed.emplace(child, entry); !fresh) {
                read_.refuse(
                    entry, concat(in_quotes(node.name), " already watches ", in_quotes(child->name),
                                  first->second ? concat(", on line ", first->second.line())
                                                : ", which the game's code has linked"));
            } else if (stars > 0 && stars < own_stars) {
                read_.refuse(entry, concat(in_quotes(child->name), " needs a * for each one in ",
                                           in_quotes(node.name), ", or none"));
            } else {
                node.edges.push_back({child, entry});
                planned.children.push_back(*read_.text(entry));
                if (stars > 0 && own_stars == 0) link_matches(node, child->name, entry);
            }
        }
    }

    void link_matches(Node& parent, std::string_view pattern, Json written) {
        for (auto& [name, node] : nodes_) {
            if (node.is_collection && name != pattern && match_stars(pattern, name)) {
                parent.edges.push_back({&node, written});
            }
        }
    }

    void read_module(Json entry) {
        const std::string_view name = entry.key();
        Node* node = find_node(name);
        if (node == nullptr) {
            read_.add(entry.key_place(),
                      concat("the game has no module named ", in_quotes(name), suggest(name)));
        } else if (node->is_collection) {
            read_.add(entry.key_place(),
                      in_quotes(name) + R"( is a collection; its settings go under "collections")");
        } else if (read_.object(entry, {"kind", "switch", "when", "order", "tag", "late"})) {
            DotPlan::Entry& planned = plan_.entries.emplace_back(DotPlan::Entry{name});
            planned.kind = read_kind(entry.find("kind"));
            read_settings(*node, planned, entry);
        }
    }

    std::optional<DotKind> read_kind(Json kind) {
        if (kind.is_number())
            return static_cast<DotKind>(read_.integer(kind, 0, UINT8_MAX).value_or(0));
        const auto choice = read_.choice(kind, {"plain", "new", "reward"});
        if (!choice) return std::nullopt;
        return std::array{DotKind::plain, DotKind::fresh, DotKind::reward}[*choice];
    }

    void read_settings(Node& node, DotPlan::Entry& planned, Json entry) {
        planned.has_settings = true;
        if (const auto bit = read_.integer(entry.find("switch"), 0, RedDots::max_switches - 1)) {
            planned.switch_bit = static_cast<int>(*bit);
        }
        if (const auto order = read_.integer(entry.find("order"), INT_MIN, INT_MAX)) {
            planned.order = static_cast<int>(*order);
        }
        planned.tag = read_.integer(entry.find("tag"));
        if (const Json when = entry.find("when"); !when.is_array()) {
            read_condition(node, planned, when);
        } else if (allow_list(plan_.stars(node.name), when)) {
            for (const Json name : when) read_condition(node, planned, name);
        }
    }

    void read_condition(Node& node, DotPlan::Entry& planned, Json name) {
        Node* needed = read_name(name);
        if (needed == nullptr) return;
        if (plan_.stars(needed->name) > plan_.stars(node.name)) {
            return read_.refuse(name, concat(in_quotes(needed->name), " has a * that ",
                                             in_quotes(node.name), " does not fill in"));
        }
        node.edges.push_back({needed, name});
        planned.when.push_back(*read_.text(name));
    }

    Node* read_name(Json written) {
        const auto name = read_.text(written);
        if (!name || (plan_.stars(*name) > 0 && !allow_pattern(*name, written.place())))
            return nullptr;
        if (Node* node = find_node(*name)) return node;
        read_.refuse(written, concat("there is no module or collection named ", in_quotes(*name),
                                     suggest(*name)));
        return nullptr;
    }

    bool allow_pattern(std::string_view pattern, Place place) {
        if (pattern.size() > max_pattern_bytes) {
            read_.add(std::move(place),
                      concat("a name with a * has at most ", max_pattern_bytes, " bytes"),
                      ErrorCode::too_large);
            return false;
        }
        if (++patterns_ == max_planned_patterns + 1) {
            read_.add(std::move(place),
                      concat("a file has at most ", max_planned_patterns, " names with a *"),
                      ErrorCode::too_large);
        }
        return patterns_ <= max_planned_patterns;
    }

    bool allow_list(std::size_t stars_in_owner, Json list) {
        if (stars_in_owner == 0 || list.size() <= max_pattern_entry_names) return true;
        read_.add(
            list.place(),
            concat("under a name with a *, a list has at most ", max_pattern_entry_names, " names"),
            ErrorCode::too_large);
        return false;
    }

    std::string suggest(std::string_view name) const {
        if (name.find('*') != std::string_view::npos) {
            return R"(; a * stands for one whole part between dots, in a file with "version": 2)";
        }
        if (read_.count() >= max_suggestions) return {};
        std::vector<std::string_view> known;
        known.reserve(nodes_.size());
        for (const auto& entry : nodes_) known.push_back(entry.first);
        std::sort(known.begin(), known.end());
        return suggestion(name, known);
    }

    /// Finds a node's height, and reports the cycles and the excess of depth below it.
    void check_depth_and_cycles(Node& node) {
        if (node.visit != Node::Visit::not_yet || node.is_leaf()) return;
        node.visit = Node::Visit::under_way;
        node.height = 1;
        for (const Edge& edge : node.edges) {
            Node& child = *edge.child;
            if (child.is_leaf()) continue;
            path_.push_back(edge);
            if (child.visit == Node::Visit::under_way) {
                report_cycle();
            } else {
                if (path_.size() < max_planned_depth) check_depth_and_cycles(child);
                node.height = std::max(node.height, child.height + 1);
                if (path_.size() + std::max<std::size_t>(child.height, 1) > max_planned_depth &&
                    !std::exchange(too_deep_, true)) {
                    report_on_path(
                        concat("collections nest more than ", max_planned_depth, " deep"),
                        ErrorCode::too_large);
                }
            }
            path_.pop_back();
        }
        node.visit = Node::Visit::done;
    }

    void report_cycle() {
        const Node* start = path_.back().child;
        auto edge = path_.end() - 1;
        while (edge != path_.begin() && (edge - 1)->child != start) --edge;
        const auto shown = [](const Node* node) { return printable(shortened(node->name, 80)); };
        std::string text = "this makes a cycle: " + shown(start);
        for (; edge != path_.end() && !read_.full(); ++edge) text += " > " + shown(edge->child);
        report_on_path(std::move(text), ErrorCode::bad_data);
    }

    /// Reports at the last edge on the way here that the file has, if any.
    void report_on_path(std::string cause, ErrorCode code) {
        const auto written = std::find_if(path_.rbegin(), path_.rend(),
                                          [](const Edge& edge) { return bool(edge.written); });
        read_.add(written != path_.rend() ? written->written.place() : Place{}, std::move(cause),
                  code);
    }

    const RedDots& dots_;
    OldWiring old_;
    JsonReader read_;
    DotPlan plan_;
    std::unordered_map<std::string_view, Node> nodes_;
    std::vector<Node> key_patterns_;
    std::size_t patterns_ = 0;
    std::vector<Edge> path_;
    bool too_deep_ = false;
};

}  // namespace

Result<DotPlan> plan_dots(Json root, const RedDots& dots, OldWiring old) {
    return DotPlanner(dots, old).run(root);
}

}  // namespace uikit::detail
