function y = defaults(a, b)
if nargin < 2, b = 10; end
y = a + b;
end
