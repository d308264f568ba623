-- The twins run on Lua 5.4, LuaJIT and Luau, so they use only what all versions have.
std = "min"
-- `local heap = heap` is how a hot loop keeps an upvalue in a register.
ignore = { "431" }
-- This twin picks a way to 64 bits by the Lua that runs it.
files["**/hash64/twin.lua"] = { read_globals = { "jit", "bit32", math = { fields = { "type" } } } }
