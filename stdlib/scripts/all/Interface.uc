/** The parent of every interface. */
interface Interface
	native;
