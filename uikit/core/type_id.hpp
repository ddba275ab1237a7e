#pragma once

#include <uikit/core/compiler_hints.hpp>
#include <uikit/core/fnv.hpp>

#include <cstdint>
#include <string_view>

namespace uikit::detail {

/// A type's identity, without RTTI.
///
/// Within one program or shared library, a type is the address of a variable made for it. Each
/// library may have its own copy of that variable, so between libraries a type is its name, unless
/// the name shows that no other library can mean the same type.
struct TypeId {
    const void* address;
    const void* binary;  ///< Null when the type is private to its binary.
    std::uint64_t hash;  ///< Of the name.
    std::string_view name;

    friend bool operator==(const TypeId& a, const TypeId& b) noexcept {
        return a.address == b.address || (a.binary != nullptr && b.binary != nullptr &&
                                          a.binary != b.binary && a.name == b.name);
    }
};

constexpr std::string_view between(std::string_view text, std::string_view open,
                                   std::string_view close) {
    text.remove_prefix(text.find(open) + open.size());
    return text.substr(0, text.rfind(close));
}

template <class T>
constexpr const char* type_signature() {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

template <class T>
constexpr std::string_view type_name() {
#if defined(_MSC_VER) && !defined(__clang__)
    return between(type_signature<T>(), "type_signature<", ">(");
#else
    return between(type_signature<T>(), "T = ", "]");
#endif
}

/// Whether a name lies in an anonymous namespace or a function, or is that of an unnamed type.
constexpr bool is_private_name(std::string_view name) {
    const auto has = [name](std::string_view part) { return name.find(part) != name.npos; };
    return has("{anonymous}") || has("(anonymous ") || has("<unnamed") || has("(unnamed") ||
           has("<lambda") || has("(lambda") || has(")::") || has(" const::") || has("&::") ||
           has("`");
}

#ifdef __clang__
template <auto Member>
constexpr const char* member_signature() {
    return __PRETTY_FUNCTION__;
}
#endif

template <class T>
constexpr bool is_private_type() {
#ifdef __clang__
    // Clang leaves the enclosing function out of a type's name, but not out of its members' names.
    if constexpr (requires { static_cast<T& (T::*)(T&&)>(&T::operator=); }) {
        if (is_private_name(member_signature<static_cast<T& (T::*)(T&&)>(&T::operator=)>())) {
            return true;
        }
    }
#endif
    return is_private_name(type_name<T>());
}

/// FNV-1a, folded so that the low bits depend on every byte's high bits too.
constexpr std::uint64_t hash_text(std::string_view text) noexcept {
    const std::uint64_t hash = Fnv().add(text).value;
    return hash ^ hash >> 32U;
}

// Not const, so that no linker folds two of them into one.
UIKIT_PER_BINARY inline char this_binary = 0;
template <class T>
UIKIT_PER_BINARY inline char type_address = 0;

template <class T>
UIKIT_PER_BINARY inline constexpr TypeId type_id{
    .address = &type_address<T>,
    .binary = is_private_type<T>() ? nullptr : &this_binary,
    .hash = hash_text(type_name<T>()),
    .name = type_name<T>(),
};

}  // namespace uikit::detail
