#exec OBJ LOAD FILE=Early.utx
const EARLY = 1;

/** What the class is for. */
class Header extends Engine.Actor within Core.Object
    native(Physics) config(Game) abstract
    implements(Usable, Game.Breakable)
    hidecategories(Movement, Collision)
    guid(0x1A2B, 2, -3, 4)
    forcescriptorder(true)
    inherits(FTickable<T>)
    dllbind(Steam);

cpptext
{
    virtual void Tick() { Count++; }
}

function F()
{
    #call Late   
}
