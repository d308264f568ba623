-- Arrays of fixed size: threat spreads over a tile map, and scouts walk away from it.
local SIZE, NUM_TILES, NUM_SCOUTS, NUM_TURNS = 48, 2304, 32, 400
local STEP_X = { -1, 0, 1, -1, 1, -1, 0, 1 }
local STEP_Y = { -1, -1, -1, 0, 0, 1, 1, 1 }

local min, max = math.min, math.max
local roughness, threat, next_threat, scouts, danger = {}, {}, {}, {}, {}
local seed = 42

local function next_random(bound)
  seed = (seed * 1366 + 150889) % 714025
  return seed % bound
end

local function spread()
  for y = 1, SIZE - 2 do
    for x = 1, SIZE - 2 do
      local tile, highest = y * SIZE + x + 1, 0
      for d = 1, 8 do
        highest = max(highest, threat[tile + STEP_Y[d] * SIZE + STEP_X[d]])
      end
      next_threat[tile] = max(highest - roughness[tile], 0)
    end
  end
  for tile = 1, NUM_TILES do
    threat[tile] = next_threat[tile]
  end
end

local function move_scout(scout, turn)
  local x, y, trail, best = scout.x, scout.y, scout.trail, 1
  for d = 1, 8 do
    local tile = (y + STEP_Y[d]) * SIZE + x + STEP_X[d] + 1
    danger[d] = threat[tile]
    for t = 1, 4 do
      if trail[t] == tile then
        danger[d] = danger[d] + 50
      end
    end
    if danger[d] < danger[best] then
      best = d
    end
  end
  trail[turn % 4 + 1] = y * SIZE + x + 1
  scout.x = max(1, min(x + STEP_X[best], SIZE - 2))
  scout.y = max(1, min(y + STEP_Y[best], SIZE - 2))
end

for i = 1, NUM_TILES do
  roughness[i], threat[i], next_threat[i] = next_random(23) + 4, 0, 0
end
for i = 1, NUM_SCOUTS do
  local x = next_random(SIZE - 2) + 1
  scouts[i] = { x = x, y = next_random(SIZE - 2) + 1, trail = { 1, 1, 1, 1 } }
end
local checksum = 0
for turn = 0, NUM_TURNS - 1 do
  threat[next_random(NUM_TILES) + 1] = 400
  spread()
  for i = 1, NUM_SCOUTS do
    local scout = scouts[i]
    move_scout(scout, turn)
    checksum = (checksum * 31 + threat[scout.y * SIZE + scout.x + 1]) % 1000003
  end
end
print(checksum)
