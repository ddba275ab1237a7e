-- Uses every part once. The host runs it with less and less memory left.
local uikit = require "uikit"
uikit.on_error(type)

local gold, dots = uikit.value({ 60 }, "gold"), uikit.host_dots or uikit.dots()
local group = dots:group("a group with a name too long for a small string")
local tab = group:add_collection(
    "tab",
    { parent = { dots:add_collection("home") }, when = function() return true end }
)
group:add_module("buy", { parent = tab, count = function() return #tostring(gold:get()[1]) end })
group:add_mark("daily", { parent = tab, returns_at = function(now) return now + 1 end })
local badge = dots:subscribe("home", function() error("a listener's error") end)
local watch = gold:subscribe(function() dots:flush() end)
gold:set { 700 }
dots:load_seen(dots:save_seen())
pcall(dots.mark_seen, dots, "a name that no node has")

local view = uikit.view({ "b", "a", "c" }, { sort = tostring, text = tostring, key = tostring })
local list = uikit.list { selection = "single" }
list:set_viewport(100, 100)
list:set_headers { 1 }
list:show(view)
view:search("a")
list:recycler({ bind = type, place = type }):update()
badge:close()
watch:close()
return #dots:why("home") + #dots:audit() + #list:placements() + dots:value("home")
