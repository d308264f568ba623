class Functions extends Object;

native(256) final latent function Sleep(float Seconds);
native(0x90) static final operator(16) int * (int A, int B);
static final preoperator int twice (int A) { return A * 2; }
native(165) static final postoperator int ++ (out int A);
native noexport final function coerce Actor Spawn(class<Actor> Kind, optional name Tag = 'None');
native private{public} function int Count() const;
dllimport final function Beep(const out int Notes[3], skip coerce string Text);
reliable client event Told();
delegate bool OnDone(const ref array<int> Results);

replication
{
    if (bNetDirty && Role == ROLE_Authority) Health, Armour;
}

auto simulated state() Idle extends Waiting
{
    ignores Touch, Bump;
    event BeginState(name Previous) {}
Begin:
    Sleep(1);
    goto 'Begin';
    stop;
}

state Waiting {}
