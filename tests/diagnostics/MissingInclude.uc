class MissingInclude extends Object;

`include(Shared\Limits.uci)

var int Slots[`SLOT_COUNT];
