-- What the test scripts share. A script runs its tests as it defines them.
local uikit = require "uikit"

local checks = {}
local reported = {}

---@param value any
---@return string
local function show(value)
    if type(value) == "number" then return ("%.17g"):format(value) end
    if type(value) ~= "table" then return tostring(value) end
    local parts = {}
    for i, part in ipairs(value) do
        parts[i] = show(part)
    end
    return "{" .. table.concat(parts, " ") .. "}"
end

---Checks some values against their text, in which spaces part them and braces hold an array.
---@param expected string
---@param ... any
function checks.is(expected, ...)
    local parts = {}
    for i = 1, select("#", ...) do
        parts[i] = show((select(i, ...)))
    end
    local actual = table.concat(parts, " ")
    if actual ~= expected then error(("expected %q, not %q"):format(expected, actual), 2) end
end

---@param text any
---@param part string
function checks.contains(text, part)
    if not tostring(text):find(part, 1, true) then
        error(("%q is not in %q"):format(part, tostring(text)), 2)
    end
end

---Checks that a call raises an error which contains `part`.
---@param part string
---@param call function
---@param ... any
function checks.fails(part, call, ...)
    local succeeded, message = pcall(call, ...)
    if succeeded or not message:find(part, 1, true) then
        error(("expected the error %q, not %q"):format(part, succeeded and "none" or message), 2)
    end
end

---Runs `action`, and gives the callbacks' errors that it reported.
---@param action fun()
---@return string[]
function checks.reports(action)
    local earlier = reported
    reported = {}
    action()
    local messages = reported
    reported = earlier
    return messages
end

---Collects handles, and then what only they kept.
function checks.collect()
    for _ = 1, 4 do
        collectgarbage()
    end
end

---Has the garbage collector call `finalizer`.
---@param finalizer fun()
function checks.on_collection(finalizer)
    local newproxy = rawget(_G, "newproxy") -- LuaJIT's tables have no finalizers
    if newproxy then
        getmetatable(newproxy(true)).__gc = finalizer
    else
        setmetatable({}, { __gc = finalizer })
    end
end

---Runs a test, in which any report that it does not expect is a failure.
---@param name string
---@param body fun()
function checks.test(name, body)
    uikit.on_error(function(message) reported[#reported + 1] = message end)
    local passed, message = xpcall(body, debug.traceback)
    if not passed or reported[1] then error(name .. ": " .. (message or reported[1]), 0) end
end

return checks
