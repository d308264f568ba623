interface Lock;
