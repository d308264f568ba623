class Actor extends Object abstract;
