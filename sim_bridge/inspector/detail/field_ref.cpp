#include <sim_bridge/inspector/detail/field_ref.hpp>

namespace sim_bridge::detail {

FieldRef FieldRef::of(const Namer& namer, std::string_view path) {
    const Value& state = namer.state();
    FieldRef field{.path = namer.raw_path(state, path)};
    field.label = namer.named_path(state, field.path);
    // A key may hold a bracket of its own, so each one is tried.
    for (std::size_t end = 0; (end = field.path.find(']', end)) != std::string::npos;) {
        const Value row = state.find(std::string_view(field.path).substr(0, ++end));
        if (row && field.row_size == 0) field.row_size = end;
        if (const EntityRow* holder = namer.holder(row)) {
            field.row_size = end;
            field.entity = holder->entity;
            field.moves = !holder->fields->id.empty();
            break;
        }
    }
    return field;
}

Value FieldRef::find(const Namer& namer) const {
    if (!moves) return namer.state().find(path);
    const EntityRow* row = namer.find(entity);
    return row != nullptr ? row->part.value.find(std::string_view(path).substr(row_size)) : Value();
}

void FieldRef::follow(const Namer& namer) {
    if (moves) {
        const EntityRow* row = namer.find(entity);
        if (row == nullptr) return;
        const std::string row_path = row->path();
        if (row_path != path.substr(0, row_size))
            *this = of(namer, row_path + path.substr(row_size));
    } else if (row_size == 0 && path.find(']') != std::string::npos && !namer.names().empty()) {
        *this = of(namer, path);  // its row did not exist when it was chosen
    }
}

}  // namespace sim_bridge::detail
