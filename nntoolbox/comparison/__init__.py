"""Tables that compare training algorithms on one problem."""
