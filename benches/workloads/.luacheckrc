-- The twins run on Lua 5.4, LuaJIT and Luau, so they use only what all versions have.
std = "min"
-- `local heap = heap` is how a hot loop keeps an upvalue in a register.
ignore = { "431" }
