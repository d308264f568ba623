class Torch extends Lamp implements(Switchable);

function Lock();
function Resize(string Size);
