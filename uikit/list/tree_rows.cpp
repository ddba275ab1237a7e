#include <uikit/list/tree_rows.hpp>

#include <uikit/list/detail/tree_state.hpp>

namespace uikit {

TreeRows::TreeRows(std::shared_ptr<detail::TreeState> state) noexcept : state_(std::move(state)) {
    if (state_) state_->owner = this;
}

TreeRows::TreeRows(TreeRows&& other) noexcept : TreeRows(std::move(other.state_)) {}

TreeRows& TreeRows::operator=(TreeRows&& other) noexcept {
    if (this == &other) return *this;
    release();
    state_ = std::move(other.state_);
    if (state_) state_->owner = this;
    return *this;
}

TreeRows::~TreeRows() {
    release();
}

void TreeRows::release() noexcept {
    if (!state_) return;
    state_->owner = nullptr;
    state_->nodes.clear();
    state_->to_lists.publish({.kind = detail::SourceEvent::Kind::destroyed});
}

Index TreeRows::count() const noexcept {
    return state_->count();
}

TreeRow TreeRows::operator[](Index row) const {
    return state_->describe(row);
}

bool TreeRows::set_open(Index row, bool open) {
    return state_->set_open(row, open);
}

void TreeRows::open_to_depth(int depth) {
    state_->open_to_depth(depth);
}

Signal<Toggled>& TreeRows::toggles() const noexcept {
    return state_->toggles;
}

}  // namespace uikit
