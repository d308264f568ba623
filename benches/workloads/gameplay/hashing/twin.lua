-- Hashing strings character by character: a table that counts the uses of asset paths, and a checksum of each path.
-- Lua's own tables are not used for the look-up, on purpose: the loops are the test.
local NUM_BUCKETS, NUM_LOOKUPS = 1024, 120000
local FOLDERS = { "Castle.Textures", "Forest.Meshes", "UI.Icons", "Harbour.Sounds" }
local THINGS = { "StoneWall", "Oak", "HealthPotion", "Gull", "IronGate", "Lantern" }

local byte = string.byte
local buckets = {}
local seed, entry_count = 42, 0

local function next_random(bound)
  seed = (seed * 1366 + 150889) % 714025
  return seed % bound
end

-- Ignores the case of letters.
local function hash_of(text)
  local hash = 5381
  for i = 1, #text do
    local code = byte(text, i)
    if code >= 65 and code <= 90 then
      code = code + 32
    end
    hash = (hash * 33 + code) % 4294967296
  end
  return hash
end

local function fletcher(text)
  local low, high = 0, 0
  for i = 1, #text do
    low = (low + byte(text, i)) % 255
    high = (high + low) % 255
  end
  return high * 256 + low
end

-- Returns how often the key has been used.
local function use(key)
  local bucket = hash_of(key) % NUM_BUCKETS + 1
  local entry = buckets[bucket]
  while entry do
    if entry.key == key then
      entry.uses = entry.uses + 1
      return entry.uses
    end
    entry = entry.next
  end
  buckets[bucket] = { key = key, uses = 1, next = buckets[bucket] }
  entry_count = entry_count + 1
  return 1
end

for i = 1, NUM_BUCKETS do
  buckets[i] = false
end
local checksum = 0
for _ = 1, NUM_LOOKUPS do
  local folder = FOLDERS[next_random(#FOLDERS) + 1]
  local thing = THINGS[next_random(#THINGS) + 1]
  local path = folder .. "." .. thing .. "_" .. next_random(97)
  checksum = (checksum * 31 + use(path) + fletcher(path)) % 1000003
end
print(entry_count)
print(checksum)
