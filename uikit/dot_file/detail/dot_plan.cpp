#include <uikit/dot_file/detail/dot_plan.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/json_reader.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <string>
#include <unordered_map>

namespace uikit::detail {
namespace {

constexpr std::size_t max_planned_collections = 10'000;
constexpr std::size_t max_planned_depth = 64;
constexpr std::size_t max_suggestions = 20;  // each compares a name with every other

/// Builds the graph as it would be after the load, by name, and looks for what is wrong with it.
class DotPlanner {
public:
    DotPlanner(const RedDots& dots, OldWiring old) : dots_(dots), old_(old) {}

    Result<DotPlan> run(Json root) {
        if (!read_.object(root, {"version", "collections", "modules"})) return read_.error();
        const Json version = root.find("version");
        if (read_.integer(version, 1).value_or(1) > 1) {
            return Error(ErrorCode::newer_version, version.place(),
                         concat("this file is version ", version.text(),
                                ", but this program reads only version 1"));
        }
        copy_nodes_from_code();
        if (const Json list = read_.require(root, "collections"); read_.object(list)) {
            read_collections(list);
        }
        if (const Json list = root.find("modules"); read_.object(list)) {
            for (const Json module : list) read_module(module);
        }
        for (const DotPlan::Collection& collection : plan_.collections) {
            check_depth_and_cycles(nodes_[collection.name]);
        }
        return read_.or_value(std::move(plan_));
    }

private:
    struct Node;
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
            } else if (read_.array(entry)) {
                read_children(node, entry);
            }
        }
    }

    void read_children(Node& node, Json list) {
        DotPlan::Collection& collection =
            plan_.collections.emplace_back(DotPlan::Collection{node.name});
        std::unordered_map<const Node*, Json> listed;
        for (const Edge& edge : node.edges) listed.emplace(edge.child, edge.written);
        for (const Json entry : list) {
            const auto name = read_.text(entry);
            if (!name) continue;
            const auto found = nodes_.find(*name);
            if (found == nodes_.end()) {
                read_.refuse(entry, concat("there is no module or collection named ",
                                           in_quotes(*name), suggest(*name)));
            } else if (const auto [first, fresh] = listed.emplace(&found->second, entry); !fresh) {
                read_.refuse(entry,
                             concat(in_quotes(node.name), " already watches ", in_quotes(*name),
                                    first->second ? concat(", on line ", first->second.line())
                                                  : ", which the game's code has linked"));
            } else {
                node.edges.push_back({&found->second, entry});
                collection.children.push_back(*name);
            }
        }
    }

    void read_module(Json entry) {
        const auto found = nodes_.find(entry.key());
        if (found == nodes_.end()) {
            read_.add(entry.key_place(), concat("the game has no module named ",
                                                in_quotes(entry.key()), suggest(entry.key())));
        } else if (found->second.is_collection) {
            read_.add(entry.key_place(),
                      in_quotes(entry.key()) + " is a collection; only modules have switches");
        } else if (read_.object(entry, {"switch"})) {
            if (const auto bit =
                    read_.integer(entry.find("switch"), 0, RedDots::max_switches - 1)) {
                plan_.switch_bits.emplace_back(entry.key(), static_cast<int>(*bit));
            }
        }
    }

    std::string suggest(std::string_view name) const {
        if (read_.count() >= max_suggestions) return {};
        std::vector<std::string_view> known;
        known.reserve(nodes_.size());
        for (const auto& entry : nodes_) known.push_back(entry.first);
        std::sort(known.begin(), known.end());
        return suggestion(name, known);
    }

    /// Finds a node's height, and reports the cycles and the excess of depth below it.
    void check_depth_and_cycles(Node& node) {
        if (node.visit != Node::Visit::not_yet || !node.is_collection) return;
        node.visit = Node::Visit::under_way;
        node.height = 1;
        for (const Edge& edge : node.edges) {
            Node& child = *edge.child;
            if (!child.is_collection) continue;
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
    std::vector<Edge> path_;
    bool too_deep_ = false;
};

}  // namespace

Result<DotPlan> plan_dots(Json root, const RedDots& dots, OldWiring old) {
    return DotPlanner(dots, old).run(root);
}

}  // namespace uikit::detail
