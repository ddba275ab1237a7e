#include <uikit/red_dot/red_dots.hpp>

#include <uikit/core/message.hpp>

namespace uikit {
namespace {

using detail::DotGraph;

constexpr int switches_in_word = 64;

/// Reports a mistake in `RedDots::call` unless `holds`.
template <class... Parts>
bool expect_in(std::string_view call, bool holds, const Parts&... message) {
    return UIKIT_EXPECT(holds, detail::concat("RedDots::", call, ": ", message...));
}

bool expect_below(std::string_view call, std::string_view what, int number, int limit) {
    return expect_in(call, number >= 0 && number < limit, what, ' ', number, " is outside 0 to ",
                     limit - 1);
}

bool expect_switch(std::string_view call, int bit) {
    return expect_below(call, "switch", bit, RedDots::max_switches);
}

bool expect_word(std::string_view call, int word) {
    return expect_below(call, "word", word, RedDots::max_switches / switches_in_word);
}

}  // namespace

RedDots::RedDots(std::pmr::memory_resource* memory) : graph_(memory), lifetime_(memory) {}

RedDots::~RedDots() {
    UIKIT_ASSERT(!graph_.flushing() && !graph_.counting(),
                 "a RedDots was destroyed by one of its own callbacks; do it after the flush");
}

bool RedDots::expect_writable(std::string_view call) const {
    return expect_in(call, !graph_.counting(), "a counting function may only read");
}

bool RedDots::expect_node(Dot node, std::string_view call) const {
    return expect_writable(call) &&
           expect_in(call, contains(node),
                     "the node was removed, was never found, or belongs to another graph");
}

bool RedDots::expect_module(Dot node, std::string_view call) const {
    return expect_node(node, call) && (graph_.has(node.index, DotGraph::is_module) ||
                                       expect_in(call, false, detail::in_quotes(info(node).name),
                                                 " is a collection; name one of its modules"));
}

bool RedDots::expect_collection(Dot node, std::string_view call) const {
    return expect_node(node, call) && (graph_.has(node.index, DotGraph::is_collection) ||
                                       expect_in(call, false, detail::in_quotes(info(node).name),
                                                 " is a module; only a collection has children"));
}

bool RedDots::expect_new_name(std::string_view name, std::string_view call) const {
    return expect_writable(call) && expect_in(call, !name.empty(), "a node needs a name") &&
           expect_in(call, graph_.node_count() < DotGraph::max_nodes, "a graph holds at most ",
                     DotGraph::max_nodes, " nodes; use RowDots for the rows of a list") &&
           (!find(name) ||
            expect_in(call, false, "there is already a node named ", detail::in_quotes(name)));
}

void RedDots::refuse_mark(Dot module) const {
    static_cast<void>(expect_module(module, "mark_dirty"));
}

Dot RedDots::add_module(std::string_view name, ModuleOptions options, Counter count) {
    constexpr std::string_view call = "add_module";
    if (!expect_new_name(name, call)) return {};
    if (options.switch_bit != no_switch && !expect_switch(call, options.switch_bit)) return {};
    if (options.parent && !expect_collection(options.parent, call)) return {};
    const DotGraph::Slot slot = graph_.add_module(name, std::move(count));
    graph_.set_switch_bit(slot, options.switch_bit);
    if (options.parent) graph_.link(options.parent.index, slot);
    return id(slot);
}

Dot RedDots::add_module(std::string_view name, Counter count) {
    return add_module(name, {}, std::move(count));
}

Dot RedDots::add_module(std::string_view name, ModuleOptions options) {
    return add_module(name, options, {});
}

Dot RedDots::add_collection(std::string_view name, std::span<const Dot> children) {
    constexpr std::string_view call = "add_collection";
    if (!expect_new_name(name, call)) return {};
    for (const Dot child : children) {
        if (!expect_node(child, call)) return {};
    }
    const DotGraph::Slot slot = graph_.add_collection(name);
    for (const Dot child : children) {
        if (graph_.linked(slot, child.index)) {
            graph_.remove(slot);
            expect_in(call, false, detail::in_quotes(name), " lists ",
                      detail::in_quotes(info(child).name), " twice");
            return {};
        }
        graph_.link(slot, child.index);
    }
    return id(slot);
}

Dot RedDots::add_collection(std::string_view name, std::initializer_list<Dot> children) {
    return add_collection(name, std::span(children.begin(), children.size()));
}

Result<> RedDots::link(Dot collection, Dot child) {
    if (!expect_collection(collection, "link") || !expect_node(child, "link")) {
        return Error("the nodes cannot be linked");
    }
    if (graph_.linked(collection.index, child.index)) {
        return Error(detail::concat(detail::in_quotes(info(collection).name), " already watches ",
                                    detail::in_quotes(info(child).name)));
    }
    if (child == collection || info(child).child_count > 0) {
        const auto above = graph_.walk(collection.index, &DotGraph::Node::parents);
        for (std::uint32_t i = 0; i < above.size(); ++i) {
            if (above[i].node != child.index) continue;
            std::string path = detail::printable(info(collection).name);
            for (std::uint32_t step = i; step != DotGraph::none; step = above[step].from) {
                path += " > " + detail::printable(graph_.node(above[step].node).name);
            }
            return Error("this would make a cycle: " + path);
        }
    }
    graph_.link(collection.index, child.index);
    return {};
}

bool RedDots::unlink(Dot collection, Dot child) {
    if (!expect_writable("unlink") || !contains(collection) || !contains(child) ||
        !graph_.linked(collection.index, child.index)) {
        return false;
    }
    graph_.unlink(collection.index, child.index);
    return true;
}

void RedDots::remove(Dot node) {
    if (expect_writable("remove") && contains(node)) graph_.remove(node.index);
}

Dot RedDots::find(std::string_view name) const {
    const DotGraph::Slot slot = graph_.find(name);
    return slot != DotGraph::none ? id(slot) : Dot{};
}

void RedDots::mark_all_dirty() {
    if (!expect_writable("mark_all_dirty")) return;
    for (DotGraph::Slot slot = 0; slot < graph_.slot_count(); ++slot) {
        if (graph_.has(slot, DotGraph::is_module)) graph_.mark(slot);
    }
}

void RedDots::set(Dot module, std::int64_t value) {
    if (!expect_module(module, "set")) return;
    if (graph_.has(module.index, DotGraph::pushed)) {
        graph_.push(module.index, value);
    } else {
        expect_in("set", false, detail::in_quotes(info(module).name),
                  " has a counting function; call mark_dirty instead");
    }
}

void RedDots::keep(Dot module, Subscription trigger) {
    if (!contains(module)) return;
    auto& triggers = graph_.hooks(module.index).triggers;
    std::erase_if(triggers, [](const Subscription& old) { return !old.active(); });
    triggers.push_back(std::move(trigger));
}

void RedDots::set_switch(int bit, bool on) {
    if (expect_writable("set_switch") && expect_switch("set_switch", bit)) {
        graph_.set_switch(bit, on);
    }
}

bool RedDots::switch_on(int bit) const {
    return expect_switch("switch_on", bit) && graph_.switch_on(bit);
}

std::uint64_t RedDots::switches(int word) const {
    if (!expect_word("switches", word)) return 0;
    std::uint64_t mask = 0;
    for (int bit = 0; bit < switches_in_word; ++bit) {
        if (graph_.switch_on(word * switches_in_word + bit)) mask |= std::uint64_t{1} << bit;
    }
    return mask;
}

void RedDots::set_switches(std::uint64_t mask, int word) {
    if (!expect_writable("set_switches") || !expect_word("set_switches", word)) return;
    for (int bit = 0; bit < switches_in_word; ++bit) {
        graph_.set_switch(word * switches_in_word + bit, (mask >> bit & 1U) != 0);
    }
}

void RedDots::set_switch_bit(Dot module, int bit) {
    if (expect_module(module, "set_switch_bit") &&
        (bit == no_switch || expect_switch("set_switch_bit", bit))) {
        graph_.set_switch_bit(module.index, bit);
    }
}

void RedDots::mark_seen(Dot node) {
    if (!expect_node(node, "mark_seen")) return;
    std::vector<Dot> modules;  // as ids, since a listener may remove any of them
    for (const DotGraph::Step step : graph_.walk(node.index, &DotGraph::Node::children)) {
        const DotGraph::Hooks* hooks = graph_.node(step.node).hooks;
        if (hooks != nullptr && hooks->seen.listener_count() > 0) modules.push_back(id(step.node));
    }
    for (const Dot module : modules) {
        if (!contains(module) || graph_.has(module.index, DotGraph::off)) continue;
        graph_.hooks(module.index).seen.publish({});
        if (contains(module)) graph_.mark(module.index);
    }
}

ScopedDot::ScopedDot(RedDots& dots, Dot node)
    : dots_(&dots), node_(node), lifetime_(dots.lifetime_.subscribe([] {})) {}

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
