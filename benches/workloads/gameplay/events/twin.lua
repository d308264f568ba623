-- Closures and duck typing: targets of unrelated classes take damage, and tell listeners on an event bus.
local NUM_TARGETS, NUM_VOLLEYS = 500, 1500

local targets = {}
local seed, armour, repairs, wrecks = 42, 6, 0, 0

local function next_random(bound)
  seed = (seed * 1366 + 150889) % 714025
  return seed % bound
end

local function class()
  local made = {}
  made.__index = made
  return made
end

local Bus, Crate, Turret = class(), class(), class()

function Bus:subscribe(listener)
  self.listeners[#self.listeners + 1] = listener
end

function Bus:publish(victim, amount)
  local listeners = self.listeners
  for i = 1, #listeners do
    listeners[i](victim, amount)
  end
end

local function damage_counter(board)
  return function(_, amount)
    board.total = (board.total + amount) % 1000003
  end
end

local function streak_counter(board)
  return function(victim, amount)
    if victim ~= board.last_victim and amount > 10 then
      board.streak = board.streak + 1
    end
    board.last_victim = victim
  end
end

function Crate:take_damage(amount)
  self.hits = self.hits + 1
  self.bus:publish(self, amount)
end

function Crate:is_broken()
  return self.hits % 8 == 0
end

function Turret.absorb(amount)
  return amount
end

function Turret:take_damage(amount)
  amount = self.absorb(amount)
  self.health = self.health - amount
  self.bus:publish(self, amount)
end

function Turret:is_broken()
  return self.health <= 0
end

function Turret:repair(amount)
  self.health = self.health + amount
end

local function armoured(amount)
  return amount > armour and amount - armour or 1
end

local function new_target(bus)
  local kind = next_random(3)
  if kind == 0 then
    return setmetatable({ bus = bus, hits = 0 }, Crate)
  end
  return setmetatable({ bus = bus, health = 0, absorb = kind == 2 and armoured or nil }, Turret)
end

local function volley()
  for i = 1, #targets do
    local target = targets[i]
    target:take_damage(next_random(29) + 1)
    if target:is_broken() then
      if target.repair then
        target:repair(100)
        repairs = repairs + 1
      else
        wrecks = wrecks + 1
      end
    end
  end
end

local bus = setmetatable({ listeners = {} }, Bus)
local match, career = { total = 0, streak = 0 }, { total = 5000, streak = 0 }
bus:subscribe(damage_counter(match))
bus:subscribe(streak_counter(match))
bus:subscribe(damage_counter(career))
for i = 1, NUM_TARGETS do
  targets[i] = new_target(bus)
end
for _ = 1, NUM_VOLLEYS do
  volley()
end
print(repairs .. " " .. wrecks)
print(match.total .. " " .. match.streak .. " " .. career.total)
