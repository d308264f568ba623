-- Maps with four kinds of key: units that come and go by id, a sparse grid, stats by name, and a count of words.
-- A table is no key by its contents, so a cell's key is one number.
local NUM_FRAMES, NUM_STEPS = 400, 1500
local STAT_NAMES = { "Strength", "Speed", "Luck", "Armour", "Stealth", "Mana", "Charm", "Wits", "Grit" }

local words, units, heat, stats, uses = {}, {}, {}, {}, { ["Castle.Textures.Wall_0"] = 0 }
local seed = 42

local function next_random(bound)
  seed = (seed * 1366 + 150889) % 714025
  return seed % bound
end

local function hit(id, damage)
  local unit = units[id]
  if not unit then
    units[id] = { health = 100, hits = 0 }
  elseif unit.health <= damage then
    units[id] = nil
  else
    unit.health = unit.health - damage
    unit.hits = unit.hits + 1
  end
end

local function census()
  local sum = 0
  for id, unit in pairs(units) do
    sum = sum + id % 7 + unit.health + unit.hits
  end
  return sum
end

local function length(map)
  local count = 0
  for _ in pairs(map) do
    count = count + 1
  end
  return count
end

for i = 1, 997 do
  words[i] = "Castle.Textures.Wall_" .. (i - 1)
end
local checksum = 0
for _ = 1, NUM_FRAMES do
  for _ = 1, NUM_STEPS do
    local id = next_random(4001) * 7919
    hit(id, next_random(61))
    local x = next_random(127) - 63
    local cell = x * 65536 + next_random(131) - 65
    local warmth = (heat[cell] or 0) + 1
    heat[cell] = warmth
    local stat = STAT_NAMES[next_random(#STAT_NAMES) + 1]
    stats[stat] = (stats[stat] or 0) + warmth % 5
    local word = words[next_random(#words) + 1]
    uses[word] = (uses[word] or 0) + 1
  end
  checksum = (checksum * 31 + census() + stats.Luck + uses[words[1]]) % 1000003
end
print(length(units) .. " " .. length(heat) .. " " .. length(stats) .. " " .. length(uses))
print(checksum)
