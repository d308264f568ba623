class Safe extends Object;

private function Unlock();
