---@meta uikit

-- The reference of `require "uikit"`, for the Lua language server. It is never run: add this folder
-- to `workspace.library`.

---Red dots, observable values, virtual lists and sorted views. Rows and positions count from 1, and
---whole numbers go up to 2^53.
---@class uikit
---@field host_dots? uikit.Dots The graph that the game gave to `uikit::lua::open`.
local uikit = {}

---Sets who hears of an error in a callback, with its traceback. With nil, that goes to stderr. A
---function that fails many times during one call is reported once.
---@param handler? fun(message: string)
function uikit.on_error(handler) end

---A handle ends when it is closed or collected, so keep it for as long as you need what it does.
---@class uikit.Handle
local Handle = {}

---Ends the handle, whose functions are never called again. Safe inside any callback, and harmless
---a second time. Any other call on a closed handle is an error.
function Handle:close() end

---Keeps a listener subscribed.
---@class uikit.Subscription: uikit.Handle

-- Values

---A value that counting functions and conditions depend on by reading it.
---@class uikit.Value<T>: uikit.Handle
local Value = {}

---@generic T
---@param first T
---@param name? string What `Dots:why` and the game's dots panel call the value.
---@return uikit.Value<T>
---@nodiscard
function uikit.value(first, name) end

---@return T
function Value:get() end

---Changes the value, and calls its listeners. An equal value is no change, but a table always is,
---so set a table again after you edit it.
---@param value T
function Value:set(value) end

---Calls `listener` now, and after each change.
---@param listener fun(value: T)
---@return uikit.Subscription
---@nodiscard
function Value:subscribe(listener) end

-- Red dots

---A higher kind outranks a lower one. The named kinds are 0, 100 and 200, of 0 to 255.
---@alias uikit.Kind "plain"|"fresh"|"reward"|integer

---@class (exact) uikit.NodeOptions
---@field parent? string|string[] The full names of the collections that the node joins.
---@field when? fun(): any While this is false the node reads 0. It runs again when a value that it read changes.
---@field switch? integer While `Dots:set_switch` has this switch off, the node reads 0.
---@field order? integer Among its siblings, `Dots:first_lit` takes the lowest.
---@field tag? integer Your own number, which `Dots:first_lit` gives back.

---@class (exact) uikit.CollectionOptions: uikit.NodeOptions
---@field children? string|string[] The full names of nodes that the collection also counts.
---@field combine? "sum"|"any" With "any", it counts as 1 to the collections above it.

---@class (exact) uikit.ModuleOptions: uikit.NodeOptions
---@field count? fun(): integer|boolean|nil Runs again when a value or a dot that it read changes. It may only read.
---@field kind? uikit.Kind

---With neither `version` nor `returns_at`, a mark stays dark for good once it is seen.
---@class (exact) uikit.MarkOptions: uikit.ModuleOptions
---@field version? integer The mark is lit while this is not the version that was seen.
---@field returns_at? fun(now: integer): integer When a mark that is seen at `now` lights again.

---Owns nodes, and removes them when it ends. A node replaces any script's node of the same name,
---and takes over the links that others had made to that.
---@class uikit.Group: uikit.Handle
local Group = {}

---Adds a node that sums the distinct modules below it.
---@param name string
---@param options? uikit.CollectionOptions
---@return string full_name
function Group:add_collection(name, options) end

---Adds a node that counts something. With no `count`, its value is pushed with `Dots:set`.
---@param name string
---@param options? uikit.ModuleOptions
---@return string full_name
function Group:add_module(name, options) end

---Adds a module that is lit until `Dots:mark_seen` reaches it. It counts 1, unless it has a `count`.
---@param name string
---@param options? uikit.MarkOptions
---@return string full_name
function Group:add_mark(name, options) end

---A graph of red dots, and the group of the nodes that have no prefix. Values change only in `flush`.
---@class uikit.Dots: uikit.Group
local Dots = {}

---@return uikit.Dots
---@nodiscard
function uikit.dots() end

---Makes a group whose nodes are called `prefix.name`, and ends any earlier group with that prefix.
---@param prefix string
---@return uikit.Group
---@nodiscard
function Dots:group(prefix) end

---Removes a script's node, if there is one, and keeps its children.
---@param name string
function Dots:remove(name) end

---Has the next flush run a node's function again, because plain Lua data that it reads has changed.
---@param name string
function Dots:mark_dirty(name) end

---Pushes a count to a module that has no `count`. The module may be added later.
---@param name string
---@param count integer
function Dots:set(name, count) end

---@param switch integer From 0 to 65,535. All start on.
---@param on boolean
function Dots:set_switch(switch, on) end

---Recounts what has changed, and calls the listeners. Call it once a frame, unless the game does.
---@param budget? integer The most modules to recount. The rest wait for the next flush.
function Dots:flush(budget) end

---Forgets the player: pushed counts, switches and what was seen. Nodes and subscriptions stay.
function Dots:reset() end

---The node's count over all kinds, or 0 if there is no such node.
---@param name string
---@return integer
function Dots:value(name) end

---What the node's badge shows: the highest kind that is lit, and that kind's count.
---@param name string
---@return integer count
---@return uikit.Kind? kind # nil if the node is dark
function Dots:top(name) end

---The module that a tap on the node should lead to, or nil if the node is dark.
---@param name string
---@return string? module
---@return integer? tag
function Dots:first_lit(name) end

---Calls `listener` with the node's `top` and its `value`: now, and after each flush that changes
---them. It follows whichever node has the name, so it may come first, and outlasts a reload.
---@param name string
---@param listener fun(count: integer, kind: uikit.Kind?, value: integer)
---@return uikit.Subscription
---@nodiscard
function Dots:subscribe(name, listener) end

---A line for each module that lights the node, or for each closed node that keeps it dark.
---@param name string
---@param limit? integer
---@return string[]
function Dots:why(name, limit) end

---Finds functions whose data changed unmarked, names with no node, and lit modules in no menu.
---@return { kind: "stale"|"unknown_name"|"not_shown", name: string, text: string }[]
function Dots:audit() end

---Dismisses the marks at or below a node.
---@param name string
function Dots:mark_seen(name) end

---Makes a script's mark unseen again.
---@param name string
function Dots:forget(name) end

---Gives the marks that have `returns_at` the time, such as `os.time()`. They are dark until then.
---@param now integer
function Dots:set_time(now) end

---What the player has seen, as text for your save.
---@return string
function Dots:save_seen() end

---Restores what `save_seen` gave. Damaged text changes nothing.
---@param text string
---@return boolean loaded
---@return string? cause
function Dots:load_seen(text) end

-- Sorted views

---Gives up to four numbers, strings or booleans, each of which breaks the ties of those before it.
---Strings sort naturally: "Sword 2" comes before "sword 10". Equal items keep the table's order.
---@alias uikit.SortKey fun(item: any, position: integer): ...

---These functions may only read.
---@class (exact) uikit.ViewOptions
---@field sort? uikit.SortKey
---@field descending? boolean
---@field filter? fun(item: any, position: integer): any Whether to show an item.
---@field text? fun(item: any, position: integer): string? What `View:search` looks in.
---@field keywords? fun(item: any, position: integer): string? Other spellings to find an item by.
---@field key? fun(item: any, position: integer): integer|string An item's own id, by which it stays selected through `reset`.

---Your array as sorted, filtered and searched rows. Change the array, then tell the view.
---@class uikit.View: uikit.Handle
local View = {}

---@param items any[] At most 10,000,000. They are not copied.
---@param options? uikit.ViewOptions
---@return uikit.View
---@nodiscard
function uikit.view(items, options) end

---How many items pass the filter and the search.
---@return integer
function View:count() end

---The item that a row shows and its position in the array, or nil if there is no such row.
---@param row integer
---@return any item
---@return integer? position
function View:item(row) end

---The row that shows the item at `position`, or nil.
---@param position integer
---@return integer?
function View:row_of(position) end

---@param key? uikit.SortKey With nil, rows are in the array's order.
---@param descending? boolean
function View:sort_by(key, descending) end

---@param filter? fun(item: any, position: integer): any
function View:filter_by(filter) end

---Asks again for every item's filter and text, because what those depend on has changed.
function View:refilter() end

---Shows the items that have every word of `query`, whatever the case or accents. "" shows all.
---@param query string
function View:search(query) end

---Reports that an item was edited.
---@param position integer
function View:changed(position) end

---Reports a `table.insert`.
---@param position integer
---@param count? integer 1 by default.
function View:inserted(position, count) end

---Reports a `table.remove`.
---@param position integer
---@param count? integer 1 by default.
function View:removed(position, count) end

---Reports that anything may have changed.
---@param items? any[] An array to show in place of the old one.
function View:reset(items) end

-- Virtual lists

---@alias uikit.Align "start"|"center"|"end"|"nearest"

---What a click or a key does to the selection: a plain one, Ctrl, Shift, both, or nothing.
---@alias uikit.Pick "replace"|"toggle"|"range"|"add_range"|"focus_only"

---Sizes are in pixels, up to 10^7.
---@class (exact) uikit.ListOptions
---@field count? integer
---@field row_size? number With `measured`, the estimate for rows that are not yet measured.
---@field axis? "vertical"|"horizontal"
---@field spacing? number
---@field padding? number
---@field overscan? integer Rows to lay out beyond each end of the viewport.
---@field measured? boolean Rows differ in size, as `List:measure` reports.
---@field columns? integer Makes a grid.
---@field cell_size? number Makes a grid, whose lines hold as many cells as fit.
---@field stretch? boolean Widens a grid's cells to fill their line.
---@field selection? "none"|"single"|"multiple"
---@field follow_start? boolean While at the start, stay there: a feed.
---@field follow_end? boolean Begin at the end, and while there, stay there: a chat.
---@field loop? boolean The first row follows the last: a carousel.
---@field snap? "start"|"center"|"end" Where the nearest row comes to rest.
---@field glide_seconds? number How long a fling takes to stop.
---@field near_rows? integer How few rows from an edge "near_edge" comes.
---@field loading_rows? integer How many rows at the start are not content.
---@field rest_at_end? boolean Rows too few to fill the viewport rest at its end.
---@field header_size? number
---@field skip_headers? boolean Arrow keys step over headers.
---@field motion_seconds? number How long a row takes to arrive, leave or move.
---@field overscroll? boolean A drag goes past either end, and springs back.
---@field pull_to_refresh? number How far a pull must go for "pulled_to_refresh".

---Where to draw a row, from the viewport's top left corner.
---@class (exact) uikit.Placement
---@field row? integer nil while the row is leaving.
---@field x number
---@field y number
---@field width number
---@field height number
---@field sticky boolean Whether it is the header that stays in view.
---@field phase "resting"|"arriving"|"leaving"|"moving"|"held"
---@field progress number How far along `phase` is, from 0 to 1.
---@field key? integer With `motion_seconds`, a number that stays with the item, even while it leaves.

---The scrolling, layout and selection of a list or a grid. It holds no items and draws nothing.
---@class uikit.List: uikit.Handle
local List = {}

---@param options? uikit.ListOptions
---@return uikit.List
---@nodiscard
function uikit.list(options) end

---@param width number
---@param height number
function List:set_viewport(width, height) end

---Advances all that moves, and calls the listeners. Call it once a frame.
---@param seconds number
function List:advance(seconds) end

---What to draw, from back to front.
---@return uikit.Placement[]
function List:placements() end

---Reports a row's real size, in a `measured` list.
---@param row integer
---@param size number
function List:measure(row, size) end

---@param size number
function List:set_row_size(size) end

---@return integer
function List:count() end

---Adds or removes rows at the end.
---@param count integer
function List:set_count(count) end

---Reports new rows. What the player is reading stays where it is.
---@param row integer
---@param count? integer 1 by default.
function List:insert(row, count) end

---@param row integer
---@param count? integer 1 by default.
function List:remove(row, count) end

---@param from integer
---@param to integer
function List:move(from, to) end

---Reports that rows have new content, so that a recycler binds them again.
---@param row integer
---@param count? integer 1 by default.
function List:refresh(row, count) end

---Takes the rows from `view` from now on. Report changes to the view, and not to the list.
---@param view uikit.View
function List:show(view) end

---Makes these rows section headers, which stick to the top. Set them again when rows move.
---@param rows integer[]
function List:set_headers(rows) end

---@param pixels number Positive goes towards the end.
function List:scroll_by(pixels) end

---@param row integer
---@param align? uikit.Align "start" by default.
---@param seconds? number
function List:scroll_to(row, align, seconds) end

---Scrolls by whole rows, as a carousel's arrows do.
---@param rows integer
---@param seconds? number
function List:step(rows, seconds) end

---Scrolls with a finger. Call it every frame of the drag, before `advance`.
---@param pixels number
function List:drag(pixels) end

---Ends the drag, and glides on at its speed.
function List:release() end

---Scrolls as a scrollbar does.
---@param fraction number From 0 to 1.
function List:scroll_to_fraction(fraction) end

---@return number
function List:fraction() end

---The rows that the viewport shows any part of. `last` is below `first` if there are none.
---@return integer first
---@return integer last
function List:visible() end

---The row at a point of the viewport, or nil.
---@param x number
---@param y number
---@return integer?
function List:row_at(x, y) end

---The length of all the rows.
---@return number
function List:content_size() end

---@return boolean
function List:at_start() end

---@return boolean
function List:at_end() end

---Give false once you have answered a "pulled_to_refresh".
---@param refreshing boolean
function List:set_refreshing(refreshing) end

---Picks up a row to reorder it, with the pointer at `x` and `y`.
---@param row integer
---@param x number
---@param y number
---@return boolean grabbed
function List:grab(row, x, y) end

---Moves the held row. Answer each "row_dragged" by moving your item and calling `move`.
---@param x number
---@param y number
function List:carry(x, y) end

---Lets go of the held row where it is.
function List:drop() end

---Lets go of the held row, and drags it back to where it was.
function List:put_back() end

---Does what a click on `row` does.
---@param row integer
---@param how? uikit.Pick "replace" by default.
function List:pick(row, how) end

---Moves the focus, picks that row and scrolls it into view.
---@param move "up"|"down"|"left"|"right"|"page_up"|"page_down"|"home"|"end"
---@param how? uikit.Pick
---@return boolean moved
function List:navigate(move, how) end

function List:select_all() end

function List:clear_selection() end

---@param row integer
---@return boolean
function List:is_selected(row) end

---The first selected row, or nil.
---@param from? integer Skips the rows before this one.
---@return integer?
function List:selected(from) end

---@return integer
function List:selected_count() end

---The row that has the keyboard's focus, or nil.
---@return integer?
function List:focus() end

---"near_edge" gives "start" or "end", and is the time to load a page. "row_dragged" and
---"row_dropped" give the rows `from` and `to`. "selection" comes in the `advance` after a change.
---@param event "near_edge"|"pulled_to_refresh"|"row_dragged"|"row_dropped"|"selection"
---@param listener fun(...)
---@return uikit.Subscription
---@nodiscard
function List:subscribe(event, listener) end

---A cell is a position in your own array of widgets.
---@class (exact) uikit.RecyclerOptions
---@field bind fun(cell: integer, row: integer, ticket: integer) Fills a cell from a row.
---@field type_of? fun(row: integer): integer A cell is reused only for its own type. It may only read.
---@field create? fun(cell: integer, type: integer) Makes the widget of a new cell.
---@field measure? fun(cell: integer): number The size of a cell that was just bound. It may only read.
---@field place? fun(cell: integer, placement: uikit.Placement) Shows a cell.
---@field hide? fun(cell: integer)

---Shows a list in a retained UI, with only as many widgets as fit on screen.
---@class uikit.Recycler: uikit.Handle
local Recycler = {}

---@param options uikit.RecyclerOptions
---@return uikit.Recycler
---@nodiscard
function List:recycler(options) end

---Brings the cells up to date. Call it once a frame, after `List:advance`.
function Recycler:update() end

---The cell, if it still shows what `ticket` was given for: for an icon that loads late.
---@param ticket integer
---@return integer?
function Recycler:cell_of(ticket) end

---The row that a cell shows, or nil.
---@param cell integer
---@return integer?
function Recycler:row_of(cell) end

return uikit
