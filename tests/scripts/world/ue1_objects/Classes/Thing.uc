class Thing extends Object;

static function Object Make() { return new class'Thing'; }

auto state First {}
