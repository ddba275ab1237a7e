local checks = require "checks"
local uikit = require "uikit"
local test, is, fails, contains = checks.test, checks.is, checks.fails, checks.contains

test("a wrong argument is an error that names the line, the call and the argument", function()
    local dots, list = uikit.dots(), uikit.list()
    local _, message = pcall(function() list:scroll_by(0 / 0) end)
    assert(
        tostring(message):find("safety.lua:%d+: uikit.List:scroll_by: argument 1 must be a number"),
        message
    )
    fails("uikit.Dots:flush: self must be a uikit.Dots, not nil; call it with ':'", dots.flush)
    fails("self must be a uikit.Dots, not a uikit.List", dots.flush, list)
    fails("self must be a uikit.Dots, not a ", dots.close, io.stdout)
    fails("uikit.Dots:value: argument 1 must be a string, not 7", dots.value, dots, 7)
    fails('argument 1 must be a name, not ""', dots.add_module, dots, "")
    fails("argument 2 must be a whole number from 0 to 2^53, not 1.5", dots.set, dots, "a", 1.5)
    fails('uikit.list: there is no option "row_height"', uikit.list, { row_height = 3 })
    fails('in axis, expected one of "vertical" "horizontal", not "up"', uikit.list, { axis = "up" })
    fails(
        "in parent, expected a string, not a boolean",
        dots.add_module,
        dots,
        "a",
        { parent = { true } }
    )
    fails("uikit.view: argument 1 must be a table, not nil", uikit.view)
    fails("the option bind is required", list.recycler, list, {})
    list:close()
    list:close()
    fails("uikit.List:count: the uikit.List is closed", list.count, list)
end)

test("a counting function's error is reported with its traceback, and the rest carry on", function()
    local dots, hero = uikit.dots(), uikit.value(nil)
    local function level_of_hero() return hero:get().level end
    dots:add_collection("home")
    dots:add_module("hero", { parent = "home", count = function() return 0 + level_of_hero() end })
    dots:add_module("mail", { parent = "home", count = function() return 2 end })
    local reports = checks.reports(function() dots:flush() end)
    is("1 2", #reports, dots:value("home"))
    contains(reports[1], "stack traceback:")
    contains(reports[1], "level_of_hero")
    hero:set { level = 5 }
    dots:flush()
    is("7", dots:value("home"))
end)

test("every kind of failure in a callback is reported", function()
    local dots, gold = uikit.dots(), uikit.value(0)
    for part, count in pairs {
        ['the function must return a whole number within 2^53, a boolean or nil, not "3"'] = function()
            return "3"
        end,
        ["not 2.5"] = function() return 2.5 end,
        ["(the error is a table value)"] = function() error {} end,
        ["own words"] = function()
            error(setmetatable({}, { __tostring = function() return "own words" end }))
        end,
        ["uikit.Value:set: a function that counts, filters or sorts may only read"] = function()
            gold:set(1)
        end,
        ["uikit.Dots:remove: a function that counts"] = function() dots:remove("bad") end,
        ["yield across"] = function() coroutine.yield() end,
    } do
        dots:add_module("bad", { count = count })
        contains(checks.reports(function() dots:flush() end)[1], part)
    end
end)

test("a filter that fails for many rows is reported once a call, and hides only those", function()
    local view
    local reports = checks.reports(function()
        view = uikit.view({ 1, {}, 3, {} }, { filter = function(item) return item > 0 end })
        view:refilter()
    end)
    is("2 2 3 3", #reports, view:count(), view:item(2))
end)

test("a recycler outlasts a bind that fails, or that updates it", function()
    local list, placed, cells = uikit.list { count = 3 }, 0, nil
    list:set_viewport(100, 100)
    cells = list:recycler {
        bind = function() assert(cells):update() end,
        place = function() placed = placed + 1 end,
    }
    contains(
        checks.reports(function() cells:update() end)[1],
        "one of the recycler's own functions"
    )
    is("3", placed)
end)

test("endless recursion through listeners is reported", function()
    local dots = uikit.dots()
    local function listen() dots:subscribe("home", listen):close() end
    contains(checks.reports(listen)[1], "nested more than 32 deep")
end)

test("a callback outlives the coroutine that gave it, and a coroutine may flush", function()
    local dots, heard, badge = uikit.dots(), nil, nil
    coroutine.wrap(function()
        dots:add_module("a", { count = coroutine.wrap(function() coroutine.yield(4) end) })
        badge = dots:subscribe("a", function(count) heard = count end)
    end)()
    checks.collect()
    coroutine.wrap(function() dots:flush() end)()
    is("4", heard)
    assert(badge):close()
end)

test("a script that resumes a callback's thread does no harm", function()
    local value, thread, heard = uikit.value(1), nil, nil
    local listening = value:subscribe(function(now)
        thread, heard = coroutine.running(), now
    end)
    is("false", (coroutine.resume(assert(thread), 1, 2)))
    value:set(2)
    is("2", heard)
    listening:close()
end)

test("a handle whose own callback refers to it is collected", function()
    local dots, weak = uikit.dots(), setmetatable({}, { __mode = "k" })
    local function make_cycles()
        local own = {}
        ---@return boolean
        local function refer() return own ~= nil end
        own.dots, own.group, own.value, own.list =
            uikit.dots(), dots:group("g"), uikit.value(own), uikit.list()
        own.dots:add_module("a", { count = refer })
        own.group:add_mark("a", { count = refer, when = refer })
        own.view = uikit.view({ own }, { filter = refer })
        own.list:show(own.view)
        own.cells, own.badge = own.list:recycler { bind = refer }, dots:subscribe("g.a", refer)
        weak[own] = true
    end
    make_cycles()
    checks.collect()
    dots:flush()
    is("nil 0", next(weak), dots:value("g.a"))
end)

test("a replaced node, value or filter lets go of what it held", function()
    local dots, value, view, weak =
        uikit.dots(), uikit.value(0), uikit.view {}, setmetatable({}, { __mode = "k" })
    for _ = 1, 10 do
        local data = {}
        weak[data] = true
        dots:add_module("a", { count = function() return #data end })
        value:set(data)
        view:filter_by(function() return data end)
    end
    checks.collect()
    is("nil", next(weak, next(weak)))
    is("0 0 0", dots:value("a"), #value:get(), view:count())
end)

test("anything may be closed or collected inside any callback", function()
    for _, where in ipairs { "count", "listener", "filter", "bind" } do
        for _, how in ipairs { "close", "collect" } do
            local own, ended = { dots = uikit.dots(), list = uikit.list() }, false
            ---@param here string
            local function ending_in(here)
                return function()
                    if here ~= where or not own.armed then return true end
                    ended, own.armed = true, nil
                    for key, handle in pairs(own) do
                        if how == "close" then handle:close() end
                        own[key] = nil
                    end
                    checks.collect()
                end
            end
            own.group = own.dots:group("g")
            own.group:add_module("a", { count = ending_in("count") })
            own.badge = own.dots:subscribe("g.a", ending_in("listener"))
            own.view = uikit.view({ 1, 2, 3 }, { filter = ending_in("filter") })
            own.list:set_viewport(100, 100)
            own.list:show(own.view)
            own.cells = own.list:recycler { bind = ending_in("bind") }
            own.armed = true
            own.dots:flush()
            if not ended then own.view:refilter() end
            if not ended then own.cells:update() end
            assert(ended, where)
        end
    end
end)

test("a listener that is closed during a flush hears no more", function()
    local dots, heard, second = uikit.dots(), 0, nil
    local first = dots:subscribe("a", function(count)
        if count > 0 then assert(second):close() end
    end)
    second = dots:subscribe("a", function() heard = heard + 1 end)
    dots:add_module("a", { count = function() return 1 end })
    dots:flush()
    is("1", heard)
    first:close()
end)

test("a handle that is closed while the arguments are read is refused", function()
    local dots = uikit.dots()
    fails(
        "is closed",
        dots.add_module,
        dots,
        "a",
        setmetatable({}, { __index = function() dots:close() end })
    )
end)

if _VERSION ~= "Lua 5.1" then
    test("a handle is a to-be-closed value", function()
        local list = uikit.list()
        assert(load("local closing <close> = ..."))(list)
        fails("is closed", list.count, list)
    end)
end

test("the annotations declare exactly the module's functions", function()
    local dots, list = uikit.dots(), uikit.list()
    local actual = {}
    for name in pairs(uikit) do
        actual["uikit." .. name] = true
    end
    for _, handle in ipairs {
        dots,
        dots:group("g"),
        dots:subscribe("a", type),
        uikit.value(0),
        uikit.view {},
        list,
        list:recycler { bind = type },
    } do
        local class = debug.getmetatable(handle)
        for name in pairs(class.__index) do
            local owner = name == "close" and "Handle"
                or name:find("^add_") and "Group"
                or class.__name:sub(7)
            actual[owner .. ":" .. name] = true
        end
    end
    for line in io.lines(assert(package.searchpath("uikit.lua.meta.uikit", package.path))) do
        local name = line:match("^function ([%w_.:]+)")
        if name then
            assert(actual[name], name .. " does not exist")
            actual[name] = nil
        end
    end
    is("nil", (next(actual)))
end)
