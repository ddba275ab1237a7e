#pragma once

#include <sim_bridge/state/namer.hpp>

#include <string>

namespace test {

/// Asks a namer all that a viewer could about each part of a value. Returns the size of the
/// answers.
inline std::size_t read_by_name(const sim_bridge::Namer& namer, const sim_bridge::Value& value,
                                const std::string& path = "") {
    const std::string text = namer.text(value);
    std::size_t size = text.size() + namer.choices(value).size();
    size += namer.raw_path(namer.state(), namer.named_path(namer.state(), path)).size();
    size += namer.name(namer.reference(value)).size();
    if (const auto raw = namer.raw_text(value, text + " 1")) size += raw->size();
    if (const sim_bridge::EntityRow* row = namer.holder(value)) {
        size += namer.lanes(row->entity).size() + namer.text(row->team()).size();
        if (row->position()) ++size;
    }
    value.each([&](const sim_bridge::Part& part) {
        std::string longer = path;
        part.append_to(longer);
        size += namer.label(part).size() + read_by_name(namer, part.value, longer);
    });
    return size;
}

}  // namespace test
