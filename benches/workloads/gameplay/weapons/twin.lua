-- Small methods, with class defaults, tests of class and optional parameters. Every float is a small multiple of 1/16,
-- so the arithmetic is exact in 32 bits and in 64.
local NUM_WEAPONS, NUM_ROUNDS = 400, 2500

local floor = math.floor
local seed = 42

local function next_random(bound)
  seed = (seed * 1366 + 150889) % 714025
  return seed % bound
end

-- Inherited members are copied down, so a look-up never walks a chain.
local function class(parent, made)
  for key, member in pairs(parent) do
    if made[key] == nil then
      made[key] = member
    end
  end
  made.__index = made
  return made
end

local DamageKind = { scale = 1.0, piercing = false }

function DamageKind:scale_against(armoured)
  return armoured and not self.piercing and self.scale * 0.5 or self.scale
end

local Piercing = class(DamageKind, { scale = 1.25, piercing = true })
local Weapon = class({}, { default_ammo = 12, base_damage = 14, kind = DamageKind, is_rifle = false })

function Weapon:has_ammo(amount)
  return self.ammo >= (amount or 1)
end

function Weapon:consume_ammo(amount)
  self.ammo = self.ammo - (amount or 1)
end

function Weapon:reload()
  self.ammo = self.default_ammo
end

function Weapon:get_damage(bonus, armoured)
  return floor(self.base_damage * (bonus or 1.0) * self.kind:scale_against(armoured))
end

function Weapon:fire(armoured)
  self:consume_ammo()
  return self:get_damage(nil, armoured)
end

local Shotgun = class(Weapon, { default_ammo = 7, base_damage = 30 })

function Shotgun:fire(armoured)
  if not self:has_ammo(2) then
    return Weapon.fire(self, armoured)
  end
  self:consume_ammo(2)
  return self:get_damage(1.75, armoured)
end

local Rifle = class(Weapon, { default_ammo = 5, base_damage = 45, kind = Piercing, is_rifle = true, zoomed = false })

function Rifle:toggle_zoom()
  self.zoomed = not self.zoomed
end

function Rifle:get_damage(bonus, armoured)
  bonus = bonus or 1.0
  return Weapon.get_damage(self, self.zoomed and bonus * 1.5 or bonus, armoured)
end

local catalogue, weapons = { Weapon, Shotgun, Rifle }, {}
for i = 1, NUM_WEAPONS do
  local chosen = catalogue[next_random(#catalogue) + 1]
  weapons[i] = setmetatable({ ammo = chosen.default_ammo }, chosen)
end
local reloads, checksum = 0, 0
for turn = 0, NUM_ROUNDS - 1 do
  local dealt = 0
  for i = 1, #weapons do
    local held = weapons[i]
    if held:has_ammo() then
      dealt = dealt + held:fire((i - 1 + turn) % 3 == 0)
    else
      held:reload()
      reloads = reloads + 1
      if held.is_rifle then
        held:toggle_zoom()
      end
    end
  end
  checksum = (checksum * 31 + dealt) % 1000003
end
print(reloads)
print(checksum)
