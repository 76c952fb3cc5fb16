doubled = 2*base;
