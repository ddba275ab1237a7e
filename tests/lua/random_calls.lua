-- Makes random calls, with wrong arguments among them, from callbacks, coroutines and finalizers too.
-- The sanitizers are its main check. It also checks that each error names its call, and that the
-- methods have both succeeded and been refused.
local checks = require "checks"
local uikit = require "uikit"
local unpack = table.unpack or rawget(_G, "unpack")

local seed = 1
---@param most integer
---@return integer # from 1 to `most`
local function random(most)
    seed = seed * 48271 % 2147483647
    return math.floor(seed % most) + 1
end

---@generic T
---@param choices T[]
---@return T
local function any(choices) return choices[random(#choices)] end

---@param ... any
---@return fun(): any
local function one_of(...)
    local choices = { ... }
    return function() return any(choices) end
end

local classes = { "Dots", "Group", "List", "Recycler", "Subscription", "Value", "View" }
local handles, arrays, depth = {}, { {}, {}, {} }, 0
for _, class in ipairs(classes) do
    handles[class] = {}
end
local call_something ---@type fun()

local oddity = one_of(
    true,
    false,
    -1,
    0,
    0.5,
    2 ^ 31,
    2 ^ 53,
    2 ^ 63,
    -2 ^ 63,
    1 / 0,
    0 / 0,
    "",
    "a\0\255",
    {},
    { {} },
    io.stdout,
    type
)
---@return any
local function junk()
    if random(6) == 1 then return nil end
    return random(4) == 1 and handles[any(classes)][1] or oddity()
end
local function number() return random(12) end
local function pixels() return random(300) - 60 end
local name, flag = one_of("a", "b", "c", "d", "a.b", "a.c", "b.a"), one_of(true, false)
local align, pick =
    one_of("start", "center", "end", "nearest"), one_of("replace", "toggle", "range", "add_range")

---@param result fun(): any
---@return fun(): function # a maker of callbacks, which mostly return a `result`
local function callback(result)
    return function()
        return function()
            local mischief = random(24)
            if mischief == 1 then error(junk()) end
            if mischief == 2 then coroutine.yield() end
            if mischief == 3 then return junk() end
            if mischief <= 8 then call_something() end
            if mischief == 9 and random(8) == 1 then collectgarbage() end
            local value = handles.Value[random(2)]
            if value then pcall(value.get, value) end
            return result()
        end
    end
end
local counter, predicate, text = callback(number), callback(flag), callback(name)

---@param fields (string|fun(): any)[] Names, each followed by the maker of its value.
---@return fun(): table
local function options(fields)
    return function()
        local chosen = {}
        for i = 1, #fields, 2 do
            if random(2) == 1 then
                chosen[fields[i]] = (random(40) == 1 and junk or fields[i + 1])()
            end
        end
        return chosen
    end
end

local function names() return random(2) == 1 and {} or { name() } end
local function array()
    local items = any(arrays)
    for _ = 1, random(12) do
        if #items < random(30) then
            table.insert(items, number())
        else
            table.remove(items)
        end
    end
    return items
end
local kind = one_of("plain", "fresh", "reward", 50)
local module =
    options { "parent", names, "count", counter, "when", predicate, "kind", kind, "switch", number }
local mark = options { "parent", names, "count", counter, "version", number, "returns_at", counter }
local collection = options {
    "parent",
    names,
    "children",
    names,
    "when",
    predicate,
    "combine",
    one_of("sum", "any"),
}
local cells = options {
    "bind",
    counter,
    "create",
    counter,
    "type_of",
    callback(one_of(0, 1)),
    "measure",
    counter,
    "place",
    counter,
    "hide",
    counter,
}

---Each call's class and name, and then the makers of its arguments.
local calls = {
    { "uikit", "dots" },
    { "uikit", "value", junk, name },
    {
        "uikit",
        "view",
        array,
        options {
            "sort",
            counter,
            "filter",
            predicate,
            "text",
            text,
            "keywords",
            text,
            "key",
            counter,
            "descending",
            flag,
        },
    },
    {
        "uikit",
        "list",
        options {
            "count",
            one_of(0, 9, 500, 2 ^ 53),
            "row_size",
            pixels,
            "spacing",
            number,
            "overscan",
            number,
            "measured",
            flag,
            "columns",
            one_of(0, 0, 3),
            "selection",
            one_of("single", "multiple"),
            "follow_end",
            flag,
            "loop",
            flag,
            "snap",
            align,
            "motion_seconds",
            number,
            "overscroll",
            flag,
            "pull_to_refresh",
            number,
        },
    },
}
for class, methods in pairs {
    Value = { get = {}, set = { junk }, subscribe = { counter } },
    Subscription = {},
    Group = {
        add_module = { name, module },
        add_mark = { name, mark },
        add_collection = { name, collection },
    },
    Dots = {
        add_module = { name, module },
        add_mark = { name, mark },
        add_collection = { name, collection },
        group = { name },
        remove = { name },
        mark_dirty = { name },
        set = { name, number },
        set_switch = { number, flag },
        flush = { number },
        reset = {},
        value = { name },
        top = { name },
        first_lit = { name },
        subscribe = { name, counter },
        why = { name, number },
        audit = {},
        mark_seen = { name },
        forget = { name },
        set_time = { number },
        save_seen = {},
        load_seen = { one_of(uikit.dots():save_seen(), "{") },
    },
    View = {
        count = {},
        item = { number },
        row_of = { number },
        sort_by = { text, flag },
        filter_by = { predicate },
        refilter = {},
        search = { one_of("", "a", "b c") },
        changed = { number },
        inserted = { number, number },
        removed = { number, number },
        reset = { array },
    },
    List = {
        set_viewport = { pixels, pixels },
        advance = { one_of(0, 0.02, 3) },
        placements = {},
        measure = { number, pixels },
        set_row_size = { pixels },
        count = {},
        set_count = { number },
        insert = { number, number },
        remove = { number, number },
        move = { number, number },
        refresh = { number, number },
        show = { function() return handles.View[random(2)] end },
        set_headers = { array },
        scroll_by = { pixels },
        scroll_to = { number, align, number },
        step = { pixels, number },
        drag = { pixels },
        release = {},
        scroll_to_fraction = { one_of(0, 0.4, 1) },
        fraction = {},
        visible = {},
        row_at = { pixels, pixels },
        content_size = {},
        at_start = {},
        at_end = {},
        set_refreshing = { flag },
        grab = { number, pixels, pixels },
        carry = { pixels, pixels },
        drop = {},
        put_back = {},
        pick = { number, pick },
        navigate = { one_of("up", "down", "right", "page_down", "end"), pick },
        select_all = {},
        clear_selection = {},
        is_selected = { number },
        selected = { number },
        selected_count = {},
        focus = {},
        recycler = { cells },
        subscribe = {
            one_of("near_edge", "pulled_to_refresh", "row_dragged", "row_dropped", "selection"),
            counter,
        },
    },
    Recycler = { update = {}, cell_of = { number }, row_of = { number } },
} do
    methods.close = {}
    for method, makers in pairs(methods) do
        local times = method == "close" and 1
            or (method == "flush" or method == "update") and 20
            or 4
        for _ = 1, times do
            calls[#calls + 1] = { class, method, unpack(makers) }
        end
    end
end
table.sort(calls, function(a, b) return a[1] .. a[2] < b[1] .. b[2] end) -- `pairs` has no order

local succeeded, refused, unnamed = {}, {}, nil

function call_something()
    if depth > 3 then return end
    local call = any(calls)
    local class, method = call[1], call[2]
    local callee, arguments, count = uikit[method], {}, 0
    if class ~= "uikit" then
        local self = handles[class][random(2)]
        if not self then return end
        callee, arguments[1], count = self[method], self, 1
    end
    for i = 3, #call do
        count = count + 1
        arguments[count] = call[i]()
    end
    if random(8) == 1 then arguments[random(count + 1)] = junk() end

    depth = depth + 1
    local passed, result = pcall(callee, unpack(arguments, 1, count))
    depth = depth - 1
    local full_name = class == "uikit" and "uikit." .. method
        or ("uikit.%s:%s"):format(class, method);
    (passed and succeeded or refused)[full_name] = true
    if not passed and not result:find(full_name .. ": ", 1, true) then unnamed = result end
    local made = passed
        and type(result) == "userdata"
        and handles[tostring(getmetatable(result)):sub(7)]
    if made then made[random(2)] = result end
end

---@param first_seed integer
---@param steps integer
---@param automatic_gc boolean Its timing differs from run to run, so a seed may not repeat a failure.
return function(first_seed, steps, automatic_gc)
    seed = first_seed
    if not automatic_gc then collectgarbage("stop") end
    uikit.on_error(call_something)
    for _ = 1, steps do
        local way = random(200)
        if way == 1 then
            collectgarbage()
        elseif way <= 6 then
            checks.on_collection(call_something)
        elseif way <= 30 then
            coroutine.wrap(call_something)()
        else
            call_something()
        end
    end
    assert(not unnamed, unnamed)
    for _, call in ipairs(calls) do
        local full_name = call[1] == "uikit" and "uikit." .. call[2]
            or ("uikit.%s:%s"):format(call[1], call[2])
        assert(succeeded[full_name], full_name .. " never succeeded")
        local seldom_wrong = call[1] == "uikit" or call[2] == "close"
        assert(refused[full_name] or seldom_wrong, full_name .. " was never refused")
    end
end
