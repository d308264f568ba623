class ActorComponent extends Component
	abstract;

var const Actor Owner;
var const bool bAttached;
