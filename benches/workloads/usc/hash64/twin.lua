-- Hashing with 64 bits: ids from SplitMix64's mixer go through a Bloom filter, and into a checksum.
-- Each Lua has its own way to 64 bits. `ends` gives the lowest and the highest 16 of them.
local NUM_IDS = 1500000

local LUAJIT = [[
local bxor, band, rshift = bit.bxor, bit.band, bit.rshift
local function mix(a, b)
  local z = bxor(a, b) + 0x9E3779B97F4A7C15ULL
  z = bxor(z, rshift(z, 30)) * 0xBF58476D1CE4E5B9ULL
  z = bxor(z, rshift(z, 27)) * 0x94D049BB133111EBULL
  return bxor(z, rshift(z, 31))
end
local function ends(z) return tonumber(band(z, 0xFFFF)), tonumber(rshift(z, 48)) end
return 0ULL, mix, ends, function(z) return bit.tohex(z, -16) end
]]

local LUA_5_4 = [[
local function mix(a, b)
  local z = (a ~ b) + 0x9E3779B97F4A7C15
  z = (z ~ (z >> 30)) * 0xBF58476D1CE4E5B9
  z = (z ~ (z >> 27)) * 0x94D049BB133111EB
  return z ~ (z >> 31)
end
local function ends(z) return z & 0xFFFF, z >> 48 end
return 0, mix, ends, function(z) return string.format("%016X", z) end
]]

-- Luau has only doubles, so there a number is a table of two halves.
local function in_halves(bits)
  local bxor, lshift, rshift = bits.bxor, bits.lshift, bits.rshift
  local function scramble(high, low, shift)
    return bxor(high, rshift(high, shift)), bxor(low, rshift(low, shift), lshift(high, 32 - shift))
  end
  local function low_product(a, b)
    return lshift(rshift(a, 16) * b % 65536, 16) + a % 65536 * b % 2 ^ 32
  end
  local function multiply(by_high, by_low, high, low)
    local bottom = low % 65536 * by_low
    local carry = math.floor((rshift(low, 16) * by_low + math.floor(bottom / 65536)) / 65536)
    return (carry + low_product(high, by_low) + low_product(low, by_high)) % 2 ^ 32, low_product(low, by_low) % 2 ^ 32
  end
  local function mix(a, b)
    b = type(b) == "number" and { 0, b } or b
    local low = bxor(a[2], b[2]) + 0x7F4A7C15
    local high = (bxor(a[1], b[1]) + 0x9E3779B9 + math.floor(low / 2 ^ 32)) % 2 ^ 32
    high, low = multiply(0xBF58476D, 0x1CE4E5B9, scramble(high, low % 2 ^ 32, 30))
    high, low = multiply(0x94D049BB, 0x133111EB, scramble(high, low, 27))
    return { scramble(high, low, 31) }
  end
  local function ends(z) return z[2] % 65536, rshift(z[1], 16) end
  return { 0, 0 }, mix, ends, function(z) return string.format("%08X%08X", z[1], z[2]) end
end

local own = jit and load(LUAJIT) or math.type and load(LUA_5_4)
local zero, mix, ends, to_hex = (own or in_halves)(bit32)
local filter = {}

-- Marks a slot for this round, and tells whether it was marked.
local function mark(slot, round)
  local was_marked = filter[slot + 1] == round
  filter[slot + 1] = round
  return was_marked
end

for i = 1, 65536 do
  filter[i] = 0
end
local id, checksum, repeats = zero, zero, 0
for i = 0, NUM_IDS - 1 do
  local round = math.floor(i / 10000) + 1
  id = mix(id, i)
  local low, high = ends(id)
  local first, second = mark(low, round), mark(high, round)
  if first and second then
    repeats = repeats + 1
  end
  checksum = mix(checksum, id)
end
print(repeats)
print(to_hex(checksum))
