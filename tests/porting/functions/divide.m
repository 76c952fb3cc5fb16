function [q, r] = divide(a, b)
q = floor(a/b);
if nargout > 1
  r = remainder(a, b, q);
end

function r = remainder(a, b, q)
r = a - q*b;
