#pragma once

#include <sim_bridge/state/detail/containers.hpp>
#include <sim_bridge/state/detail/random_engine.hpp>
#include <sim_bridge/state/detail/standard_types.hpp>
#include <sim_bridge/state/schema.hpp>
#include <uikit/core/result.hpp>

#include <memory>
#include <string>

namespace sim_bridge::detail {

/// A declared type with its C++ type erased. A type that is only ever written needs no default
/// constructor, and may have const members.
struct StateWriter {
    std::shared_ptr<const Schema> schema;
    void (*write)(const void* value, std::string& bytes);  ///< Replaces `bytes`.
};

/// The same for a type that is also restored.
struct StateType : StateWriter {
    uikit::Result<> (*read)(void* value, std::string_view checked_bytes);
};

template <class T>
const StateWriter& state_writer() {
    static const StateWriter writer{
        SchemaBuilder::build(Codec<T>::describe), [](const void* value, std::string& bytes) {
            bytes.resize(detail::measure(*static_cast<const T*>(value)));
            Codec<T>::write(bytes.data(), *static_cast<const T*>(value));
        }};
    return writer;
}

template <class T>
const StateType& state_type() {
    static const StateType type{state_writer<T>(),
                                [](void* value, std::string_view checked_bytes) -> uikit::Result<> {
                                    Reader in{&checked_bytes.front()};
                                    Codec<T>::read(in, *static_cast<T*>(value));
                                    if (in.refusal) return *std::move(in.refusal);
                                    return {};
                                }};
    return type;
}

/// For the kit's own files and messages. Unlike a restore, a failure leaves `value` half read.
template <class T>
uikit::Result<> decode(std::string_view bytes, T& value) {
    const StateType& type = state_type<T>();
    if (auto checked = check_bytes(*type.schema, bytes); !checked) return checked;
    return type.read(&value, bytes);
}

template <class T>
std::string encode(const T& value) {
    std::string bytes;
    state_writer<T>().write(&value, bytes);
    return bytes;
}

}  // namespace sim_bridge::detail
