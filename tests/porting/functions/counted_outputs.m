function [a, b] = counted_outputs
a = nargout;
b = 0;
end
