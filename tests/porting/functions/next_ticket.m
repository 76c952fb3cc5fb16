function n = next_ticket
persistent last
if isempty(last), last = 0; end
last = last + 1;
n = last;
end
