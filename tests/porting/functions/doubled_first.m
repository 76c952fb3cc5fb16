function v = doubled_first(v)
v(1) = 2*v(1);
end
