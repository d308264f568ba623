/* One line. */
class Commented extends Object;
