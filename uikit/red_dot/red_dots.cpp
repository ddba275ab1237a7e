#include <uikit/red_dot/red_dots.hpp>

#include <uikit/core/message.hpp>

#include <algorithm>

namespace uikit {
namespace {

using detail::concat;
using detail::in_quotes;

constexpr int switches_in_word = 64;
constexpr int max_switch_words = RedDots::max_switches / switches_in_word;

bool is_switch(int bit) {
    return bit >= 0 && bit < RedDots::max_switches;
}

bool is_word(int word) {
    return word >= 0 && word < max_switch_words;
}

// These only word a report. Each call makes its own, since the default hook prints one for each
// line.

std::string read_only(std::string_view call) {
    return concat("RedDots::", call, ": a counting function may only read");
}

std::string bad_switch(std::string_view call, int bit) {
    return concat("RedDots::", call, ": switch ", bit, " is outside 0 to ",
                  RedDots::max_switches - 1);
}

std::string bad_word(std::string_view call, int word) {
    return concat("RedDots::", call, ": word ", word, " is outside 0 to ", max_switch_words - 1);
}

}  // namespace

RedDots::RedDots(std::pmr::memory_resource* memory)
    : graph_(memory), resets_(memory), added_(memory) {}

std::string RedDots::refusal(std::string_view call, Dot node) const {
    if (graph_.counting()) return read_only(call);
    const std::string start = concat("RedDots::", call, ": ");
    if (contains(node)) {
        const DotInfo about = info(node);
        return concat(start, in_quotes(about.name),
                      about.is_collection ? " is a collection; name one of its modules"
                                          : " is a module; only a collection has children");
    }
    if (!node) {
        for (const MissedName& missed : missed_) {
            const std::string_view name(missed.text.data(), missed.size);
            if (name.empty() || graph_.find(name) != Graph::none) continue;
            return concat(start, "the id is empty, and the last name that `find` did not know is ",
                          in_quotes(name), "; check its spelling, and that the wiring has loaded");
        }
        return start + "the id is empty; add the node before you use it";
    }
    if (graph_.holds(node.index, node.generation + 1)) {
        return concat(start, in_quotes(graph_.node(node.index).removed_name),
                      " was removed; `find` a node again after the wiring is reloaded");
    }
    return start + "the node was removed, or belongs to another graph";
}

bool RedDots::may_add(std::string_view call, std::string_view name) const {
    return UIKIT_EXPECT(!graph_.counting(), read_only(call)) &&
           UIKIT_EXPECT(!name.empty(), concat("RedDots::", call, ": a node needs a name")) &&
           UIKIT_EXPECT(graph_.node_count() < Graph::max_nodes,
                        concat("RedDots::", call, ": no room for ", in_quotes(name), " among ",
                               Graph::max_nodes, " nodes; use RowDots for the rows of a list")) &&
           UIKIT_EXPECT(
               graph_.find(name) == Graph::none,
               concat("RedDots::", call, ": there is already a node named ", in_quotes(name),
                      "; remove that node first, or choose another name"));
}

Dot RedDots::announce(Graph::Slot added) {
    added_.publish(id(added));
    return id(added);
}

void RedDots::report_bad_mark(Dot module) const {
    UIKIT_MISTAKE(refusal("mark_dirty", module));
}

Dot RedDots::add_module(std::string_view name, ModuleOptions options, Counter count) {
    if (!may_add("add_module", name)) return {};
    const auto call = [name] { return concat("add_module(", in_quotes(name), ')'); };
    const bool has_switch =
        options.switch_bit != no_switch &&
        UIKIT_EXPECT(is_switch(options.switch_bit), bad_switch(call(), options.switch_bit));
    const bool has_parent = options.parent != no_parent &&
                            UIKIT_EXPECT(editable(options.parent, Graph::is_collection),
                                         refusal(call() + ", its parent", options.parent));
    const Graph::Slot slot = graph_.add_module(name, std::move(count));
    if (has_switch) graph_.set_switch_bit(slot, options.switch_bit);
    if (has_parent) graph_.link(options.parent.index, slot);
    return announce(slot);
}

Dot RedDots::add_module(std::string_view name, Counter count) {
    return add_module(name, {}, std::move(count));
}

Dot RedDots::add_module(std::string_view name, ModuleOptions options) {
    return add_module(name, options, {});
}

Dot RedDots::add_collection(std::string_view name, std::span<const Dot> children) {
    if (!may_add("add_collection", name)) return {};
    const auto call = [name] { return concat("add_collection(", in_quotes(name), ')'); };
    const Graph::Slot slot = graph_.add_collection(name);
    for (const Dot child : children) {
        if (UIKIT_EXPECT(contains(child) && child.index != slot,
                         refusal(call() + ", a child", child)) &&
            UIKIT_EXPECT(!graph_.linked(slot, child.index),
                         concat("RedDots::", call(), ": ", in_quotes(info(child).name),
                                " is listed twice"))) {
            graph_.link(slot, child.index);
        }
    }
    return announce(slot);
}

Dot RedDots::add_collection(std::string_view name, std::initializer_list<Dot> children) {
    return add_collection(name, std::span(children.begin(), children.size()));
}

Result<> RedDots::link(Dot collection, Dot child) {
    for (const auto& [node, kind] :
         {std::pair(collection, Graph::is_collection), {child, Graph::is_node}}) {
        if (editable(node, kind)) continue;
        std::string cause = refusal("link", node);
        UIKIT_MISTAKE(cause);
        return Error(graph_.counting() ? ErrorCode::wrong_state : ErrorCode::not_found,
                     std::move(cause));
    }
    if (graph_.linked(collection.index, child.index)) {
        return Error(ErrorCode::conflict, concat(in_quotes(info(collection).name),
                                                 " already watches ", in_quotes(info(child).name)));
    }
    if (child == collection || info(child).child_count > 0) {
        const auto above = graph_.walk(collection.index, &Graph::Node::parents);
        for (std::uint32_t i = 0; i < above.size(); ++i) {
            if (above[i].node != child.index) continue;
            std::string path = detail::printable(info(collection).name);
            for (std::uint32_t step = i; step != Graph::none; step = above[step].from) {
                path += " > " + detail::printable(graph_.node(above[step].node).name);
            }
            return Error(ErrorCode::bad_data, "this would make a cycle: " + path);
        }
    }
    graph_.link(collection.index, child.index);
    return {};
}

bool RedDots::unlink(Dot collection, Dot child) {
    if (!UIKIT_EXPECT(!graph_.counting(), read_only("unlink")) || !contains(collection) ||
        !contains(child) || !graph_.linked(collection.index, child.index)) {
        return false;
    }
    graph_.unlink(collection.index, child.index);
    return true;
}

void RedDots::remove(Dot node) {
    if (UIKIT_EXPECT(!graph_.counting(), read_only("remove")) && contains(node))
        graph_.remove(node.index);
}

Dot RedDots::find(std::string_view name) const {
    const Graph::Slot slot = graph_.find(name);
    if (slot != Graph::none) return id(slot);
    std::shift_right(missed_.begin(), missed_.end(), 1);
    MissedName& newest = missed_.front();
    newest.size = name.copy(newest.text.data(), newest.text.size());
    return {};
}

void RedDots::mark_all_dirty() {
    if (!UIKIT_EXPECT(!graph_.counting(), read_only("mark_all_dirty"))) return;
    for (Graph::Slot slot = 0; slot < graph_.slot_count(); ++slot) {
        if (graph_.has(slot, Graph::is_module)) graph_.mark(slot);
    }
}

void RedDots::set(Dot module, std::int64_t value) {
    if (!UIKIT_EXPECT(editable(module, Graph::is_module), refusal("set", module))) return;
    if (UIKIT_EXPECT(graph_.has(module.index, Graph::pushed),
                     concat("RedDots::set: ", in_quotes(info(module).name),
                            " has a counting function; call mark_dirty instead"))) {
        graph_.push(module.index, value);
    }
}

void RedDots::reset() {
    if (!UIKIT_EXPECT(!graph_.counting(), read_only("reset"))) return;
    graph_.reset();
    resets_.publish({});
}

void RedDots::keep_trigger(Dot module, Subscription trigger) {
    if (!contains(module)) return;
    auto& triggers = graph_.hooks(module.index).triggers;
    std::erase_if(triggers, [](const Subscription& old) { return !old.active(); });
    triggers.push_back(std::move(trigger));
}

void RedDots::set_switch(int bit, bool on) {
    if (UIKIT_EXPECT(!graph_.counting(), read_only("set_switch")) &&
        UIKIT_EXPECT(is_switch(bit), bad_switch("set_switch", bit))) {
        graph_.set_switch(bit, on);
    }
}

bool RedDots::switch_on(int bit) const {
    return UIKIT_EXPECT(is_switch(bit), bad_switch("switch_on", bit)) && graph_.switch_on(bit);
}

std::uint64_t RedDots::switches(int word) const {
    if (!UIKIT_EXPECT(is_word(word), bad_word("switches", word))) return 0;
    std::uint64_t mask = 0;
    for (int bit = 0; bit < switches_in_word; ++bit) {
        if (graph_.switch_on(word * switches_in_word + bit)) mask |= std::uint64_t{1} << bit;
    }
    return mask;
}

void RedDots::set_switches(std::uint64_t mask, int word) {
    if (!UIKIT_EXPECT(!graph_.counting(), read_only("set_switches")) ||
        !UIKIT_EXPECT(is_word(word), bad_word("set_switches", word)))
        return;
    for (int bit = 0; bit < switches_in_word; ++bit) {
        graph_.set_switch(word * switches_in_word + bit, (mask >> bit & 1U) != 0);
    }
}

int RedDots::switch_words_in_use() const noexcept {
    return (static_cast<int>(graph_.switch_count()) + switches_in_word - 1) / switches_in_word;
}

void RedDots::set_switch_bit(Dot module, int bit) {
    if (UIKIT_EXPECT(editable(module, Graph::is_module), refusal("set_switch_bit", module)) &&
        (bit == no_switch || UIKIT_EXPECT(is_switch(bit), bad_switch("set_switch_bit", bit)))) {
        graph_.set_switch_bit(module.index, bit);
    }
}

void RedDots::mark_seen(Dot node) {
    if (!UIKIT_EXPECT(editable(node, Graph::is_node), refusal("mark_seen", node))) return;
    std::vector<Dot> modules;  // as ids, since a listener may remove any of them
    for (const Graph::Step step : graph_.walk(node.index, &Graph::Node::children)) {
        const Graph::Hooks* hooks = graph_.node(step.node).hooks;
        if (hooks != nullptr && hooks->seen.listener_count() > 0) modules.push_back(id(step.node));
    }
    const Subscription alive = graph_.watch_lifetime();
    for (const Dot module : modules) {
        if (!contains(module) || graph_.has(module.index, Graph::off)) continue;
        graph_.hooks(module.index).seen.publish({});
        if (!alive.active()) return;
        if (contains(module)) graph_.mark(module.index);
    }
}

ScopedDot::ScopedDot(RedDots& dots, Dot node)
    : dots_(&dots), node_(node), lifetime_(dots.graph_.watch_lifetime()) {}

ScopedDot& ScopedDot::operator=(ScopedDot&& other) noexcept {
    if (this != &other) {
        const ScopedDot old(std::move(*this));
        dots_ = other.dots_;
        node_ = other.node_;
        lifetime_ = std::move(other.lifetime_);
    }
    return *this;
}

ScopedDot::~ScopedDot() {
    if (lifetime_.active()) dots_->remove(node_);
}

}  // namespace uikit
