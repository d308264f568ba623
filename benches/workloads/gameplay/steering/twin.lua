-- Objects with vector fields: drones steer to waypoints, or keep formation behind a leader. Steering damps
-- rounding errors, and positions are reported in whole cells, so 32 bits and 64 print the same.
-- Vectors are written out by component, so that no temporary table is made.
local NUM_DRONES, WING_SIZE, NUM_FRAMES, CELL_SIZE = 200, 5, 3000, 64.0
local MAX_SPEED, MAX_FORCE, SPACING = 300.0, 900.0, 40.0

local floor, max, min, sqrt = math.floor, math.max, math.min, math.sqrt
local seed = 42

local function next_random(bound)
  seed = (seed * 1366 + 150889) % 714025
  return seed % bound
end

local function random_vector(reach)
  local x = next_random(2 * reach + 1) - reach
  local y = next_random(2 * reach + 1) - reach
  local z = next_random(2 * reach + 1) - reach
  return x * 1.0, y * 1.0, z * 1.0
end

local function size(x, y, z)
  return sqrt(x * x + y * y + z * z)
end

local function normal(x, y, z)
  local squared = x * x + y * y + z * z
  if squared < 1e-8 then
    return 0.0, 0.0, 0.0
  end
  local length = sqrt(squared)
  return x / length, y / length, z / length
end

local Drone = {}
Drone.__index = Drone

function Drone:destination()
  local leader = self.leader
  if not leader then
    return self.wx, self.wy, self.wz
  end
  return leader.x - leader.fx * SPACING + self.ox,
    leader.y - leader.fy * SPACING + self.oy,
    leader.z - leader.fz * SPACING + self.oz
end

function Drone:steer(delta)
  local x, y, z, vx, vy, vz = self.x, self.y, self.z, self.vx, self.vy, self.vz
  local gx, gy, gz = self:destination()
  gx, gy, gz = gx - x, gy - y, gz - z
  local speed = max(0.0, min(size(gx, gy, gz) * 2.0, MAX_SPEED))
  local ax, ay, az = normal(gx, gy, gz)
  ax, ay, az = (ax * speed - vx) * 8.0, (ay * speed - vy) * 8.0, (az * speed - vz) * 8.0
  if size(ax, ay, az) > MAX_FORCE then
    ax, ay, az = normal(ax, ay, az)
    ax, ay, az = ax * MAX_FORCE, ay * MAX_FORCE, az * MAX_FORCE
  end
  vx, vy, vz = vx + ax * delta, vy + ay * delta, vz + az * delta
  self.vx, self.vy, self.vz = vx, vy, vz
  self.x, self.y, self.z = x + vx * delta, y + vy * delta, z + vz * delta
  local fx, fy, fz = self.fx, self.fy, self.fz
  fx = fx + (vx / MAX_SPEED - fx) * 0.125
  fy = fy + (vy / MAX_SPEED - fy) * 0.125
  fz = fz + (vz / MAX_SPEED - fz) * 0.125
  self.fx, self.fy, self.fz = fx, fy, fz
  self.odometer = self.odometer + max(vx * fx + vy * fy + vz * fz, 0.0) * delta
end

local drones = {}
for i = 0, NUM_DRONES - 1 do
  local drone = { vx = 0.0, vy = 0.0, vz = 0.0, fx = 0.0, fy = 0.0, fz = 0.0, odometer = 0.0 }
  drone.x, drone.y, drone.z = random_vector(500)
  drone.ox, drone.oy, drone.oz = random_vector(30)
  drone.leader = i % WING_SIZE ~= 0 and drones[i - i % WING_SIZE + 1]
  drones[i + 1] = setmetatable(drone, Drone)
end
for frame = 0, NUM_FRAMES - 1 do
  for i = 1, #drones do
    local drone = drones[i]
    if not drone.leader and frame % 100 == 0 then
      drone.wx, drone.wy, drone.wz = random_vector(500)
    end
    drone:steer(0.03125)
  end
end
local checksum, travelled = 0, 0
for _, drone in ipairs(drones) do
  checksum = (checksum * 31 + floor(size(drone.x, drone.y, drone.z) / CELL_SIZE)) % 1000003
  travelled = travelled + floor(drone.odometer / (CELL_SIZE * 16.0))
end
print(travelled)
print(checksum)
