-- Status effects: records changed in place, several results, and choices among interned strings.
local NUM_FIGHTERS, NUM_ROUNDS = 300, 1200
local NEUTRAL, GUARDED, RECKLESS = 0, 1, 2
local KINDS = { "Poison", "Burn", "Bleed", "Regenerate", "Ward", "Focus" }
local FACTIONS = { "Human", "Orc", "Undead" }

local min = math.min
local fighters, auras, deaths = {}, {}, { Human = 0, Orc = 0, Undead = 0 }
local seed = 42

local function next_random(bound)
  seed = (seed * 1366 + 150889) % 714025
  return seed % bound
end

local function drain(pool, amount)
  local taken = min(pool, amount)
  return pool - taken, amount - taken
end

local function hurt(victim, amount)
  local stance = victim.stance
  if stance == GUARDED then
    amount = amount - 1
  elseif stance == RECKLESS then
    amount = amount * 2
  end
  victim.shield, amount = drain(victim.shield, amount)
  victim.health = drain(victim.health, amount)
end

local function apply(target, aura)
  local kind = aura.kind
  if kind == "Poison" then
    if target.faction ~= "Undead" then
      hurt(target, aura.power)
    end
  elseif kind == "Burn" or kind == "Bleed" then
    hurt(target, aura.power + 2)
  elseif kind == "Regenerate" then
    target.health = min(target.health + aura.power, 200)
  elseif kind == "Ward" then
    target.shield = target.shield + aura.power
  else
    target.mana = (target.mana + aura.power) % 100
  end
end

local function revive(fallen)
  fallen.health = 100 + fallen.mana
  fallen.stance = next_random(3)
  deaths[fallen.faction] = deaths[fallen.faction] + 1
end

for i = 1, NUM_FIGHTERS do
  fighters[i] = { faction = FACTIONS[next_random(#FACTIONS) + 1], stance = NEUTRAL, health = 0, mana = 0, shield = 0 }
end
for _ = 1, NUM_ROUNDS do
  local kind = KINDS[next_random(#KINDS) + 1]
  auras[#auras + 1] = { kind = kind, power = next_random(11) + 1 }
  if #auras > 6 then
    table.remove(auras, 1)
  end
  for i = 1, #fighters do
    local fighter = fighters[i]
    for a = 1, #auras do
      apply(fighter, auras[a])
    end
    if fighter.health == 0 then
      revive(fighter)
    end
  end
end
local checksum = 0
for _, fighter in ipairs(fighters) do
  checksum = (checksum * 31 + fighter.health + fighter.mana + fighter.shield) % 1000003
end
print(deaths.Human .. " " .. deaths.Orc .. " " .. deaths.Undead)
print(checksum)
