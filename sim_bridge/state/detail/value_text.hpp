#pragma once

#include <sim_bridge/state/value.hpp>

#include <cstddef>
#include <string>

namespace sim_bridge {

class Namer;

namespace detail {

// What `Value` and `Namer` write. Without a namer, every number stands for itself.
void append_text(std::string& out, const Value& value, std::size_t limit, const Namer* namer);
std::string to_json(const Value& value, const Namer* namer);

}  // namespace detail
}  // namespace sim_bridge
