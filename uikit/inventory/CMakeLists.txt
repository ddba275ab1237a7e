target_sources(uikit_uikit PRIVATE
    bag.cpp
    catalog.cpp
    detail/bag_state.cpp
    detail/judge.cpp
    detail/kept.cpp
    detail/steps.cpp
    detail/store.cpp
    detail/transaction.cpp
    inventory.cpp
    inventory_save.cpp
    loot.cpp
    new_item_dots.cpp
    properties.cpp
    server_bag.cpp
    trade.cpp
)
