#pragma once

#include <sim_bridge/state/detail/state_type.hpp>
#include <uikit/core/assert.hpp>
#include <uikit/core/scope_exit.hpp>

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

// A registry is stored as a record of three fields:
//
//     entities   a map from each live entity to its components, in the order of EnTT's own list
//     released   the rest of that list, which `create` takes from, with their next versions
//     pools      for each component, the ids in its pool's order, with in-place deletion's holes
//
// `pools` only orders what `entities` holds, so an edit may add or remove a component.
namespace sim_bridge {

template <class... Components>
class EnttRegistry;

template <>
struct Stored<entt::entity> {
    static constexpr std::string_view name = "entity";
    static entt::id_type get(entt::entity entity) { return entt::to_integral(entity); }
    static void set(entt::entity& entity, entt::id_type id) { entity = entt::entity{id}; }
};

namespace detail {

/// Plain numbers, since those of released entities and holes refer to nothing.
using EnttIds = std::vector<entt::id_type>;

inline char* write_entt_ids(char* out, const entt::entity* first, std::size_t count) {
    out = put(out, static_cast<Count>(count));
    return std::copy_n(reinterpret_cast<const char*>(first), count * sizeof(entt::entity), out);
}

inline uikit::Result<> add_entt_entity(entt::storage<entt::entity>& entities, entt::entity entity) {
    const bool is_taken =
        entities.current(entity) != entt::to_version(entt::entity{entt::tombstone});
    if (entity == entt::null || entity == entt::tombstone || is_taken) {
        return uikit::Error("the registry's entity " + std::to_string(entt::to_entity(entity)) +
                            " is there twice, or is no entity");
    }
    entities.push(entity);
    return {};
}

/// One component's share of the work.
template <class C>
struct EnttPool {
    static constexpr bool is_tag = entt::component_traits<C>::page_size == 0;
    using Cell = std::conditional_t<is_tag, bool, std::optional<C>>;
    using Storage = entt::registry::storage_for_type<C>;

    const Storage* pool;  // null until the registry has seen a C

    [[nodiscard]] std::size_t size() const { return pool != nullptr ? pool->size() : 0; }
    [[nodiscard]] bool has(entt::entity entity) const {
        return pool != nullptr && pool->contains(entity);
    }

    [[nodiscard]] std::size_t measure_cell(entt::entity entity) const {
        if constexpr (!is_tag) {
            if (has(entity)) return 1 + detail::measure(pool->get(entity));
        }
        return 1;
    }
    char* write_cell(char* out, entt::entity entity) const {
        const bool present = has(entity);
        out = put(out, present);
        if constexpr (!is_tag) {
            if (present) return Codec<C>::write(out, pool->get(entity));
        }
        return out;
    }
    char* write_order(char* out) const {
        return write_entt_ids(out, pool != nullptr ? pool->data() : nullptr, size());
    }
};

/// One component's pool, read from a snapshot and not yet in the registry.
template <class C>
struct LoadedEnttPool {
    entt::storage<C> components;
    EnttIds order;

    void read_cell(Reader& in, entt::entity entity) {
        if (!in.take<bool>()) return;
        if constexpr (EnttPool<C>::is_tag) {
            in.run([&] { components.emplace(entity); });
        } else {
            C component{};
            Codec<C>::read(in, component);
            in.run([&] { components.emplace(entity, std::move(component)); });
        }
    }

    void move_into(entt::registry& registry) {
        auto& pool = registry.storage<C>();
        pool.clear();
        if constexpr (entt::component_traits<C>::in_place_delete) make_holes(pool);
        const auto add = [&](entt::entity entity) {
            if (!components.contains(entity) || pool.contains(entity)) return;
            if constexpr (EnttPool<C>::is_tag) {
                pool.emplace(entity);
            } else {
                pool.emplace(entity, std::move(components.get(entity)));
            }
        };
        for (const entt::id_type id : order) {
            if (entt::entity{id} != entt::tombstone) add(entt::entity{id});
        }
        for (std::size_t i = 0; i < components.size(); ++i) add(components.data()[i]);
    }

private:
    /// Leaves the empty `pool` all holes, chained so that its components fill their old places and
    /// the old holes remain in their old order. A stored hole holds the place of the next.
    void make_holes(entt::storage<C>& pool) const {
        const std::size_t size = order.size();
        if (size >= entt::to_entity(entt::entity{entt::null})) return;
        const auto is_hole = [&](std::size_t at) {
            return at < size && entt::entity{order[at]} == entt::tombstone;
        };
        const auto next = [&](std::size_t at) { return entt::to_entity(entt::entity{order[at]}); };

        std::vector<entt::entity>
            chain;  // of places, each filled for now by the entity of its number
        std::vector<bool> follows(size);
        for (std::size_t at = 0; at < size; ++at) {
            if (!is_hole(at)) chain.push_back(static_cast<entt::entity>(at));
            if (is_hole(at) && is_hole(next(at))) follows[next(at)] = true;
        }
        std::size_t at = 0;
        while (at < size && (!is_hole(at) || follows[at])) ++at;
        for (; is_hole(at) && chain.size() < size; at = next(at)) {
            chain.push_back(static_cast<entt::entity>(at));
        }
        if (chain.size() != size || is_hole(at)) return;  // no pool was ever like this

        entt::storage<C> holes;
        for (at = 0; at < size; ++at) holes.emplace(static_cast<entt::entity>(at));
        for (at = chain.size(); at-- > 0;) holes.erase(chain[at]);
        pool.swap(holes);
    }
};

template <class... Components>
struct Codec<EnttRegistry<Components...>> {
    using Registry = EnttRegistry<Components...>;
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const Registry& registry) {
        const auto& entities = *registry.template storage<entt::entity>();
        const auto measure_all = [&](const EnttPool<Components>&... pools) {
            std::size_t size = (2 + sizeof...(pools)) * sizeof(Count) +
                               (entities.size() + ... + pools.size()) * sizeof(entt::entity);
            for (std::size_t i = 0; i < entities.free_list(); ++i) {
                size += (pools.measure_cell(entities.data()[i]) + ...);
            }
            return size;
        };
        return measure_all({registry.template storage<Components>()}...);
    }

    static char* write(char* out, const Registry& registry) {
        const auto& entities = *registry.template storage<entt::entity>();
        const std::size_t live = entities.free_list();
        const auto write_all = [&](const EnttPool<Components>&... pools) {
            out = put(out, static_cast<Count>(live));
            for (const entt::entity entity : std::span(entities.data(), live)) {
                out = put(out, entity);
                ((out = pools.write_cell(out, entity)), ...);
            }
            out = write_entt_ids(out, entities.data() + live, entities.size() - live);
            ((out = pools.write_order(out)), ...);
        };
        write_all({registry.template storage<Components>()}...);
        return out;
    }

    static void read(Reader& in, Registry& registry) {
        entt::storage<entt::entity> entities;
        const auto add = [&](entt::entity entity) {
            in.run([&] { return add_entt_entity(entities, entity); });
            return entity;
        };
        std::tuple<LoadedEnttPool<Components>...> pools;
        const char* const start = in.at;
        const auto live = in.take<Count>();
        for (Count i = 0; i < live; ++i) {
            const entt::entity entity = add(in.take<entt::entity>());
            std::apply([&](auto&... pool) { (pool.read_cell(in, entity), ...); }, pools);
        }
        for (auto left = in.take<Count>(); left > 0; --left) add(in.take<entt::entity>());
        const std::string_view rows(start, in.at);
        std::apply([&](auto&... pool) { (Codec<EnttIds>::read(in, pool.order), ...); }, pools);

        in.run([&] {
            entities.free_list(live);
            replace(registry, entities, pools);
            UIKIT_EXPECT(!has_listeners(registry) || encode(registry).starts_with(rows),
                         "EnttRegistry: a listener changed the registry during a restore; let it "
                         "do nothing while restoring() is true");
        });
    }

    static TypeIndex describe(SchemaBuilder& builder) {
        return builder.record(describe, 0, "EnttRegistry", "entities, released, pools",
                              {describe_rows, Codec<EnttIds>::describe, describe_pools});
    }

private:
    static_assert(sizeof...(Components) > 0, "list the components that are state");

    static void replace(Registry& registry, entt::storage<entt::entity>& entities,
                        std::tuple<LoadedEnttPool<Components>...>& pools) {
        registry.restoring_ = true;
        const uikit::detail::ScopeExit done([&] { registry.restoring_ = false; });
        registry.template clear<Components...>();
        entt::storage<entt::entity>& current = registry.template storage<entt::entity>();
        const std::vector old(current.data(), current.data() + current.free_list());
        for (const entt::entity entity : old) {
            const bool stays =
                entities.contains(entity) && entities.index(entity) < entities.free_list();
            if (!stays && registry.valid(entity)) registry.destroy(entity);
        }
        current.swap(entities);

        // A group reorders the pools that it owns as entities join and leave. With those pools
        // last, each of its entities joins once, where it already is.
        for (const bool owned : {false, true}) {
            ((registry.template owned<Components>() == owned
                  ? std::get<LoadedEnttPool<Components>>(pools).move_into(registry)
                  : void()),
             ...);
        }
    }

    static bool has_listeners(Registry& registry) {
        return (... || !(registry.template on_construct<Components>().empty() &&
                         registry.template on_destroy<Components>().empty()));
    }

    static std::string component_names() {
        std::string names;
        (((names += entt::type_name<Components>::value()) += ','), ...);
        return names;
    }
    static TypeIndex describe_row(SchemaBuilder& builder) {
        constexpr std::size_t size =
            (EnttPool<Components>::is_tag && ...) ? sizeof...(Components) : 0;
        return builder.record(describe_row, size, "Components", component_names(),
                              {Codec<typename EnttPool<Components>::Cell>::describe...});
    }
    static TypeIndex describe_rows(SchemaBuilder& builder) {
        return builder.container(Kind::map, {Codec<entt::entity>::describe, describe_row});
    }
    static TypeIndex describe_pools(SchemaBuilder& builder) {
        return builder.record(
            describe_pools, 0, "Pools", component_names(),
            {(static_cast<void>(Tag<Components>{}), &Codec<EnttIds>::describe)...});
    }
};

}  // namespace detail
}  // namespace sim_bridge
