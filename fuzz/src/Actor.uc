class Actor extends Object abstract native;

native final latent function Sleep(float Seconds);
native final function bool Destroy();
native final function SetTimer(float InRate, optional bool bInLoop, optional name InTimerFunc, optional Object InObj);
native final iterator function AllActors(class<Actor> BaseClass, out Actor Actor, optional class<Interface> InterfaceClass);

event PostBeginPlay();
event Tick(float DeltaTime);
