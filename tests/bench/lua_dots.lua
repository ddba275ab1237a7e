-- Both sides of the row `lua_dots`, on the same tree as `dots_100`. A batch changes every module
-- once, in a shuffled order, with a frame after every 100.
local uikit = require "uikit"

local menus, modules, per_frame = 1000, 10000, 100

local parents = {} -- by node: the collections level by level, and then the modules
local levels, last = { 1, 5, 30, 150, 814, modules }, 1
for level = 2, #levels do
    local above = last - levels[level - 1] + 1
    for i = 0, levels[level] - 1 do
        last = last + 1
        parents[last] = above + math.floor(i * levels[level - 1] / levels[level])
    end
end

local order = {}
math.randomseed(1)
for i = 1, modules do
    local other = math.random(i)
    order[i] = order[other]
    order[other] = i
end

---@return integer[] data
---@return (fun(): integer)[] counters
local function counted()
    local data, counters = {}, {}
    for module = 1, modules do
        data[module], counters[module] = 0, function() return data[module] end
    end
    return data, counters
end

---@return fun(): integer # plays a batch, and gives a digest
local function ours()
    local data, counters = counted()
    local dots, names = uikit.dots(), {}
    dots:add_collection("node1")
    for node = 2, menus do
        dots:add_collection("node" .. node, { parent = "node" .. parents[node] })
    end
    for module = 1, modules do
        local options = { parent = "node" .. parents[menus + module], count = counters[module] }
        names[module] = dots:add_module("node" .. menus + module, options)
    end
    dots:flush()
    return function()
        local digest = 0
        for first = 1, modules, per_frame do
            for i = first, first + per_frame - 1 do
                local module = order[i]
                data[module] = data[module] + i % 3 + 1
                dots:mark_dirty(names[module])
            end
            dots:flush()
            digest = digest * 31 + dots:value("node1")
        end
        return digest
    end
end

---@class FlagNode
---@field value integer
---@field dirty boolean
---@field parent? FlagNode
---@field children? FlagNode[]
---@field count? fun(): integer

---@param node FlagNode
local function mark_dirty(node)
    while node and not node.dirty do
        node.dirty = true
        node = node.parent
    end
end

---@param node FlagNode
---@return integer
local function refresh(node)
    local total, children = 0, node.children
    if children then
        for i = 1, #children do
            local child = children[i]
            total = total + (child.dirty and refresh(child) or child.value)
        end
    else
        total = node.count()
    end
    node.value, node.dirty = total, false
    return total
end

---A change flags its ancestors, and a frame sums the children of each flagged collection again.
---@return fun(): integer
local function dirty_flags()
    local data, counters = counted()
    local nodes = {} ---@type FlagNode[]
    for node = 1, menus + modules do
        local parent = nodes[parents[node]]
        if node <= menus then
            nodes[node] = { value = 0, dirty = false, parent = parent, children = {} }
        else
            nodes[node] =
                { value = 0, dirty = false, parent = parent, count = counters[node - menus] }
        end
        if parent then table.insert(parent.children, nodes[node]) end
    end
    return function()
        local digest = 0
        for first = 1, modules, per_frame do
            for i = first, first + per_frame - 1 do
                local module = order[i]
                data[module] = data[module] + i % 3 + 1
                mark_dirty(nodes[menus + module])
            end
            digest = digest * 31 + refresh(nodes[1])
        end
        return digest
    end
end

return ours(), dirty_flags()
