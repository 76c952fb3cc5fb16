function [x, t] = make_data(n)
x = 4*rand(2, n) - 2;
t = sin(x(1, :)) + 0.3*x(2, :).^2;
