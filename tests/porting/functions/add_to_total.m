function add_to_total(x)
global total
total = total + x;
end
