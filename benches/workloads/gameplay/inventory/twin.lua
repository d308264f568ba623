-- Nested arrays in records: heroes carry bags, and bags hold stacks of items.
local NUM_HEROES, NUM_BAGS, NUM_ITEMS, NUM_TRADES, MAX_STACK = 100, 4, 24, 160000, 20

local min, remove = math.min, table.remove
local heroes, weights = {}, {}
local seed = 42

local function next_random(bound)
  seed = (seed * 1366 + 150889) % 714025
  return seed % bound
end

-- Returns how many did not fit.
local function give(hero, item, count)
  local bags = hero.bags
  for b = 1, #bags do
    if count == 0 then
      break
    end
    local bag = bags[b]
    local stacks = bag.stacks
    for s = 1, #stacks do
      local stack = stacks[s]
      if stack.item == item then
        local moved = min(count, MAX_STACK - stack.count)
        stack.count = stack.count + moved
        count = count - moved
      end
    end
    if count > 0 and #stacks < bag.slots then
      stacks[#stacks + 1] = { item = item, count = count }
      count = 0
    end
  end
  return count
end

-- Returns how many were taken.
local function take(hero, item, count)
  local bags = hero.bags
  for b = 1, #bags do
    local stacks = bags[b].stacks
    for s = 1, #stacks do
      local stack = stacks[s]
      if stack.item == item then
        count = min(count, stack.count)
        stack.count = stack.count - count
        if stack.count == 0 then
          remove(stacks, s)
        end
        return count
      end
    end
  end
  return 0
end

local function burden(hero)
  local total, bags = 0, hero.bags
  for b = 1, #bags do
    local stacks = bags[b].stacks
    for s = 1, #stacks do
      local stack = stacks[s]
      total = total + weights[stack.item] * stack.count
    end
  end
  return total
end

for i = 1, NUM_ITEMS do
  weights[i] = next_random(9) + 1
end
for i = 1, NUM_HEROES do
  local bags = {}
  for b = 1, NUM_BAGS do
    bags[b] = { slots = next_random(6) + 3, stacks = {} }
  end
  heroes[i] = { gold = 0, bags = bags }
end
local dropped, checksum = 0, 0
for _ = 1, NUM_TRADES do
  local seller = heroes[next_random(9973) % NUM_HEROES + 1]
  local buyer = heroes[next_random(9973) % NUM_HEROES + 1]
  local item = next_random(NUM_ITEMS) + 1
  dropped = dropped + give(seller, next_random(NUM_ITEMS) + 1, 2)
  local sold = take(seller, item, next_random(MAX_STACK - 1) + 1)
  dropped = dropped + give(buyer, item, sold)
  seller.gold = seller.gold + sold
  checksum = (checksum * 31 + burden(buyer) + buyer.gold) % 1000003
end
print(dropped)
print(checksum)
